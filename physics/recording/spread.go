package recording

import "github.com/retrace/retrace/physics"

// traceSpread finds how the difference goes on: when it reaches each part of the hash, when it
// grows to a millimeter, and whether the runs become the same again.
func (c *comparer) traceSpread() error {
	if !c.hashesComparable || c.Step > c.Last {
		return nil
	}
	seen := c.Parts
	lastDiffering := c.Step - 1
	for step := c.Step; step <= c.Last; step++ {
		parts, _ := c.storedDiff(step)
		for p := range physics.PartCount {
			if parts.Has(p) && !seen.Has(p) {
				c.Spread = append(c.Spread, Spread{p, step})
			}
		}
		seen |= parts
		if parts != 0 {
			lastDiffering = step
		}
	}
	if lastDiffering != c.Last {
		c.Rejoined = lastDiffering + 1
	}
	// Positions take a replay, which shows nothing unless it repeats both runs.
	if c.Cause == CauseEngine || !c.runs[0].source.catalog.Native() {
		return nil
	}
	return c.findApart(min(c.Step+lookAhead, lastDiffering+1))
}

// findApart plays both runs until something is a millimeter apart, or up to just before a step.
func (c *comparer) findApart(end uint64) error {
	const millimeter = 1e-3
	for step := max(c.Step, 1); step < end; step++ {
		if err := c.seek(step, step); err != nil {
			return err
		}
		if c.cursors[0].View().Gap(c.cursors[1].View()) >= millimeter {
			c.Apart = step
			break
		}
	}
	return nil
}
