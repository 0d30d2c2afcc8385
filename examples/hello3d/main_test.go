package main

func Example() {
	main()
	// Output:
	// a ray meets triangle 0 of the slope, at 3.0 m
	// the crate falls from 4.0 m, and comes to rest at 0.5 m
	// the crate falls from 4.0 m, and comes to rest at 0.5 m
	// the same bits: true
}
