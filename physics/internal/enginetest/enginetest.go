// Package enginetest is the contract of an engine, as one suite of tests that takes any engine.
// It knows a world only through [physics.AnyWorld] and the declarations of its state and calls,
// so a new field or call is covered as soon as it is declared and the engine's walk makes it.
//
// The tests of this package run the suite on a toy engine, which is also the shortest
// example of what an engine must provide.
package enginetest

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
)

// Subject is the worlds and calls of one engine that the suite works with. Each function
// must give the same bits whenever it has the same arguments.
//
// In an engine with assets, the first sample has two or more small ones. The calls of each walk put
// one in use, or out of it, every ten or twenty frames: so they draw on several, each with few users.
type Subject struct {
	// Samples each build a small world. Between them they have rows in every table, and the first has dead slots.
	// Its game block has a [physics.List] with an item that is not zero.
	Samples []func(testing.TB) physics.AnyWorld
	// Crowd builds a world that is large enough for its workers to share each step.
	Crowd func(t testing.TB, workers int) physics.AnyWorld

	// Walk builds the start of a random walk. Its capacities differ from the first sample's.
	// They are the same for seeds that are three apart, and some let a step run out of room.
	Walk func(t testing.TB, seed uint64) physics.AnyWorld
	// Calls makes one frame's random calls, but no step. They follow from the seed and the state alone.
	Calls func(t testing.TB, w physics.AnyWorld, seed uint64)
	// Walks is how many seeds to try.
	Walks uint64
	// Unwalked names the calls that only the making of a world can make.
	Unwalked []string

	// Nudge makes one call, directly, that changes the state of any walk from step 30 on.
	Nudge func(physics.AnyWorld)
	// Read runs getters and queries, and returns a number that follows from their answers.
	Read func(physics.AnyWorld) int
}

// clause is a part of the contract. Its name says what holds.
type clause struct {
	name string
	test func(suite)
}

// clauses is the contract of every engine.
var clauses = []clause{
	{"ARestoredWalkRepeatsInAUsedWorldAndAFreshOne", suite.restoredWalkRepeats},
	{"ASnapshotBetweenCallsAndTheirStepRestoresToo", suite.snapshotBeforeStepRestores},
	{"AnyNumberOfWorkersGivesTheSameBits", suite.workersAgree},
	{"ReadingFromManyGoroutinesLeavesTheFutureAlone", suite.readingChangesNothing},
	{"SteppingHashingAndRestoringAllocateNothing", suite.rollbackAllocatesNothing},

	{"TheSnapshotSizeIsExactAndItsBoundIsFixedAndTight", suite.snapshotSizeIsExact},
	{"ABufferThatIsTooSmallIsZeroed", suite.shortBufferIsZeroed},
	{"EqualWorldsWriteEqualBytesWhateverTheBufferHeld", suite.equalWorldsWriteEqualBytes},
	{"EveryStoredValueIsLittleEndianAndAligned", suite.storedValuesArePortable},
	{"EveryStoredBitIsInTheHashAndInItsOwnPartAlone", suite.hashCoversEveryBit},

	{"EveryWriteMarksItsRow", suite.everyWriteLeavesAMark},
	{"EveryCheckpointHasTheBytesTheHashAndTheFutureOfASnapshot", suite.checkpointsAreAsSnapshots},
	{"ThatComparisonFailsAtAWriteWithoutAMark", suite.unmarkedWriteIsFound},
	{"CheckpointsAllocateNothingOnceTheirRingIsFull", suite.checkpointsAllocateNothing},
	{"AJournalStoresARestoredCheckpointWhole", suite.checkpointIsJournaledWhole},
	{"ARecorderStoresARestoredCheckpointAsAReference", suite.checkpointIsRecordedAsReference},

	{"ASnapshotCutAtAnyLengthIsRefused", suite.cutSnapshotIsRefused},
	{"ASnapshotWithAnyBitFlippedIsRefused", suite.flippedBitIsRefused},
	{"AChangedByteIsRefusedOrLeavesASoundWorldWithAnotherHash", suite.changedByteIsSafe},
	{"EveryStoredFieldOutsideItsRangeIsRefusedByName", suite.storedRangesHold},
	{"ASnapshotOfAnotherVersionOrCapacityIsRefused", suite.foreignSnapshotIsRefused},
	{"ASnapshotThatDeclaresAHugeWorldIsRefusedBeforeAllocating", suite.hugeWorldIsRefused},

	{"ATapeReplaysToTheSameHashAndIsRecordedFlat", suite.tapeReplays},
	{"AJournalThatOverflowsHarmsNothingAndLeavesNoTape", suite.journalOverflowIsHarmless},
	{"ADamagedTapeIsRefusedWhole", suite.damagedTapeIsRefused},
	{"ATapeOfAnotherVersionOrCapacityOrWithStalePaddingIsRefused", suite.foreignTapeIsRefused},

	{"EveryRecordedFieldOutsideItsRangeIsRefusedByName", suite.recordedRangesHold},
	{"AnyByteOfAResealedTapeOfEveryCallIsRefusedOrLeavesASoundWorld", suite.changedCallIsSafe},
	{"ARefusedCallChangesNothingCountsOneMisuseAndIsNotOnTheTape", suite.refusalsAreCounted},

	{"ARecordingOpensVerifiesAndSeeksToEveryStep", suite.recordingPlaysBack},
	{"OnlyThe2DEngineWritesFilesThatAnyProgramOpens", suite.otherEnginesAreOptIn},
	{"CompareNamesTheCallAndTheLineAtWhichTwoRunsParted", suite.compareNamesTheCulprit},
	{"TwoPeersOnABadLinkEndAsARunThatHadAllTheInputs", suite.sessionConverges},
	{"PlayersAndSpectatorsWhoVanishAndReturnEndAsARunThatHadAllTheInputs", suite.sessionSurvivesChurn},
	{"APeerThatStraysIsReportedAsADesync", suite.sessionFindsDesync},
	{"TheSyncTestPassesAWalkAndExplainsACallThatDoesNotRepeat", suite.syncTestWorks},

	{"AListThatIsTooLongOrHasItemsPastItsLengthIsRefused", suite.forgedListIsRefused},
	{"ADesyncOnlyInWhatSaveReturnsIsFoundAndExplained", suite.savedStateIsChecked},
	{"AChangeOutsideStepIsReportedWithItsLine", suite.changeOutsideStepIsReported},
}

// assetClauses is the rest of the contract, for an engine that has assets.
var assetClauses = []clause{
	{"TheWalksMakeAndDestroyAssets", suite.walksMakeAndDestroyAssets},
	{"ASnapshotCarriesEachAssetInUseOnceAndInOrder", suite.snapshotCarriesEachAssetOnce},
	{"AWorldThatNeverSawAnAssetRestoresItAndKeepsNoPartOfTheBuffer", suite.restoredAssetsOutliveTheirBuffer},
	{"ARestoreReadsOnlyTheAssetsThatItsWorldLacks", suite.restoreReadsOnlyNewAssets},
	{"ACheckpointKeepsAssetsAliveAndCopiesNone", suite.checkpointKeepsAssetsAlive},
	{"AnAssetThatIsMissingMisplacedOrMiscountedIsRefused", suite.forgedAssetsAreRefused},
	{"AChangedAssetUnderItsOwnDigestIsRefusedOrLeavesASoundWorld", suite.changedAssetIsSafe},
	{"AMemoryLimitCoversAssets", suite.memoryLimitCoversAssets},

	{"ATapeHoldsAnAssetOnlyWhereItsWorldLacksIt", suite.tapeHoldsOnlyNewAssets},
	{"AReplayKeepsNoPartOfItsTape", suite.replayKeepsNoPartOfItsTape},
	{"ATapeWithAnAssetMissingOrMisplacedIsRefused", suite.tapeWithWrongAssetsIsRefused},
	{"AChangedAssetOfACallIsRefusedOrLeavesASoundWorld", suite.changedAssetOfACallIsSafe},

	{"ARecordingHoldsAndReadsEachAssetOnceAndItsKeyframesOnlyNameThem", suite.recordingHoldsEachAssetOnce},
	{"ASavedPartOfARunHoldsJustTheAssetsThatItNames", suite.savedPartHoldsWhatItNames},
	{"ARestoreInARunIsWrittenToATapeAsAJournalWould", suite.restoreInARunIsWrittenAsAJournalWould},
	{"AFlightRecorderKeepsAnAssetWhoseFirstUseItHasForgotten", suite.flightRecorderKeepsWhatItNames},
	{"ARunOfAnotherSolverRevisionOpensAndIsSavedWithItsAssets", suite.runOfAnotherRevisionHasItsAssets},
	{"AFileWhoseAssetsAreWrongOrTooLargeIsRefused", suite.fileWithWrongAssetsIsRefused},
	{"ADigestReadsAsOneShortName", suite.digestIsOneShortName},
}

// Run holds an engine to the contract, with a subtest for each clause.
func Run(t *testing.T, subject Subject) {
	all := clauses
	if engine.CoreOf(subject.Walk(t, 0)).Spec.HasAssets() {
		all = slices.Concat(clauses, assetClauses)
	}
	for _, c := range all {
		t.Run(c.name, func(t *testing.T) { c.test(suite{T: t, Subject: subject}) })
	}
}

// suite is a subject under one test.
type suite struct {
	*testing.T
	Subject
}
