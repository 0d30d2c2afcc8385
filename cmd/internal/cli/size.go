package cli

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// MaxMemory declares the flag that bounds what a file may make a program take.
func MaxMemory(flags *flag.FlagSet, bytes *int64) {
	flags.Func("max-memory",
		"refuse a file that needs more memory than this `size`, such as 512MB or 1.5GB (default 1GB)", func(text string) error {
			size, err := parseSize(text)
			if err == nil {
				*bytes = size
			}
			return err
		})
}

// sizePattern matches a number, the letter of a multiple, and what is left of the unit.
var sizePattern = regexp.MustCompile(`^\+?(\d+\.?\d*|\.\d+)\pZ*([KMGT]?)(I?B?)$`)

// parseSize reads a count of bytes such as "1.5GiB" or "512 mb". GB and GiB are both 2³⁰.
func parseSize(text string) (int64, error) {
	// No file opens in so few bytes, so a bare number below this was meant to have a unit.
	const leastBare = 64 << 10
	if strings.Contains(text, ",") {
		return 0, errors.New("a comma could mark decimals or thousands: write a size such as 1.5GB or 1500MB")
	}
	match := sizePattern.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if match == nil {
		return 0, errors.New("a size is a number and a unit, such as 512MB or 1.5GB; the units are B, KB, MB, GB and TB")
	}
	digits := match[1]
	multiple := match[2]
	unit := match[2] + match[3]
	size, _ := strconv.ParseFloat(digits, 64) // Too many digits give an infinity, which is refused below.
	if multiple != "" {
		size *= float64(int64(1) << (10 * (1 + strings.Index("KMGT", multiple))))
	}
	switch {
	case size > 0 && size < leastBare && unit == "":
		return 0, fmt.Errorf("the unit is missing: write %sMB or %sGB", digits, digits)
	case size < 1:
		return 0, errors.New("a size is at least one byte")
	case size > 1<<61:
		return 0, errors.New("that size is more than any machine has")
	}
	return int64(size), nil
}
