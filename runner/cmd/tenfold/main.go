// Command tenfold runs reproducible experiments on clinical text.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/tenfold/tenfold/runner/internal/cli"
)

func main() {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
