package job

import (
	"context"
	"slices"
)

// Wrap returns copies of the jobs, each with the Run that wrap makes from the original.
func Wrap(jobs []Job, wrap func(Job) func(context.Context) error) []Job {
	wrapped := slices.Clone(jobs)
	for i, job := range jobs {
		wrapped[i].Run = wrap(job)
	}
	return wrapped
}
