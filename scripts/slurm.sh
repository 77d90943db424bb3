#!/usr/bin/env bash
# Starts or stops a two-node Slurm on loopback, with all its files in DIR:
#
#   scripts/slurm.sh start DIR
#   export SLURM_CONF=DIR/slurm.conf
#   scripts/slurm.sh stop DIR
#
# It needs Debian's slurmctld, slurmd, slurm-client and munge. DIR may hold no spaces.
set -euo pipefail
PATH=$PATH:/usr/sbin

if [[ $# != 2 || ! $1 =~ ^(start|stop)$ || $2 =~ [[:space:]] ]]; then
  echo "usage: $0 start|stop DIR, where DIR holds no spaces" >&2
  exit 2
fi
mkdir -p "$2"
dir=$(cd "$2" && pwd)
export SLURM_CONF=$dir/slurm.conf

stop() {
  local name pid
  [[ ! -f $dir/slurmctld.pid ]] || timeout 10 scancel --partition=main 2>/dev/null || true
  for name in n1 n2 slurmctld munged; do
    [[ -f $dir/$name.pid ]] || continue
    pid=$(<"$dir/$name.pid")
    kill "$pid" 2>/dev/null || true
    for _ in {1..50}; do
      [[ -f $dir/$name.pid ]] || break
      sleep 0.1
    done
    rm -f "$dir/$name.pid"
  done
}

# Prints the first of three ports in a row on which nothing listens.
free_ports() {
  local port
  while port=$((20000 + RANDOM % 10000)); do
    if ! grep -qE ":($(printf '%04X|%04X|%04X' "$port" $((port + 1)) $((port + 2)))) " /proc/net/tcp; then
      echo "$port"
      return
    fi
  done
}

start() {
  local host port
  host=$(hostname -s) port=$(free_ports)
  mkdir -p "$dir"/{state,spool-n1,spool-n2}
  cat >"$SLURM_CONF" <<EOF
ClusterName=loopback
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/munge
AuthInfo=socket=$dir/munge.sock
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool-%n
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/%n.pid
SlurmctldLogFile=$dir/slurmctld.log
SlurmdLogFile=$dir/%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
ReturnToService=2
MaxArraySize=4
NodeName=n1 NodeHostname=$host NodeAddr=127.0.0.1 CPUs=1 RealMemory=4096 Port=$((port + 1))
NodeName=n2 NodeHostname=$host NodeAddr=127.0.0.1 CPUs=1 RealMemory=4096 Port=$((port + 2))
PartitionName=main Nodes=n1,n2 Default=YES State=UP
EOF
  mungekey --create --force --keyfile "$dir/munge.key"
  munged --force --key-file "$dir/munge.key" --socket "$dir/munge.sock" --pid-file "$dir/munged.pid" \
    --log-file "$dir/munged.log" --seed-file "$dir/munged.seed"
  slurmctld
  slurmd -N n1
  slurmd -N n2
  for _ in {1..60}; do
    [[ $(sinfo --noheader --format='%t %D' 2>/dev/null) != "idle 2" ]] || return 0
    sleep 0.5
  done
  echo "the nodes did not come up; see the logs in $dir" >&2
  stop
  exit 1
}

stop
[[ $1 == stop ]] || start
