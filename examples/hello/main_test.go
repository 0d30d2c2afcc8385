package main

func Example() {
	main()
	// Output:
	// the ball falls from 5.0 m, and comes to rest at 0.5 m
	// the ball falls from 5.0 m, and comes to rest at 0.5 m
	// the same bits: true
}
