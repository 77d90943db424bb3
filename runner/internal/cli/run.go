package cli

import (
	"github.com/spf13/cobra"

	"github.com/tenfold/tenfold/runner/internal/engine"
	"github.com/tenfold/tenfold/runner/internal/render"
	"github.com/tenfold/tenfold/runner/internal/table"
)

func runCommand() *cobra.Command {
	var o engine.Options
	var sets []string
	c := &cobra.Command{
		Use:   "run FILE",
		Short: "Run an experiment and print its table",
		Long:  "Run an experiment, print its table and write its result folder.\nFinished jobs are kept, so a second run does only what changed.",
		Example: `  tenfold run coding.yaml
  tenfold run coding.yaml --set protocol.folds=5 --out results/quick`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: experimentFiles,
		RunE: func(c *cobra.Command, args []string) error {
			e, err := load(args[0], sets)
			if err != nil {
				return err
			}
			o.Progress = c.ErrOrStderr()
			outcome, err := e.Run(c.Context(), o)
			if err != nil {
				return err
			}
			return show(c, outcome)
		},
	}
	c.Flags().StringVar(&o.Out, "out", "", "the result `folder` (default: results/NAME)")
	c.Flags().BoolVar(&o.Fresh, "fresh", false, "run every job again, even if it is finished")
	addWorkers(c, &o.Workers)
	addSets(c, &sets)
	return c
}

func show(c *cobra.Command, outcome *engine.Outcome) error {
	err := render.Terminal(c.OutOrStdout(), outcome.Tables)
	say(c, "Results are in %s (%s run, %s reused).", outcome.Folder, table.Several(outcome.Ran, "job"), table.Count(outcome.Reused))
	return err
}
