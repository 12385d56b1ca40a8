// The numbers that trade one cost against another in the passes, the engines and the analyses. A
// change here may make a verdict slower, or unknown, but never wrong.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lusv::tuning {

// clang-format off
// Lowering
constexpr size_t   expandMostElements         = 256;           // Engines do better on scalars, until each read is a long chain
constexpr size_t   expandMostWritten          = 20;            // A write at a variable index makes each element need the same lemma
constexpr size_t   expandMostScalars          = 4096;          // The same, where the elements are large

// Passes
constexpr size_t   splitMostCases             = 256;           // Each case of a target costs the engines a hypothesis
constexpr unsigned mergeBoxesDeepest          = 200;           // Bounds the recursion
constexpr size_t   latchesMostWork            = 4'000'000;     // A chain of n delays needs n rounds
constexpr size_t   foldWidestJunction         = 16;            // Flattening copies the operands
constexpr size_t   enumerateMostChoices       = 24;            // Each choice becomes a Boolean

// Replay and leaps
constexpr size_t   leapLongestPeriod          = 8;             // Each period is looked for at every try
constexpr uint64_t leapLeastWait              = 32;            // Steps between tries, each of which costs as much as hundreds
constexpr uint64_t leapWorthwhileSteps        = 1000;          // A shorter leap puts off the next try
constexpr uint64_t replayMostOperations       = 1'000'000'000; // A few seconds of evaluation
constexpr uint64_t simLongestHold             = 1ULL << 50;    // Far beyond any timer, and exact in a double
constexpr uint64_t simLongestRun              = 1ULL << 52;    // The same, with room for several holds
constexpr uint64_t interpretWork              = 2'000'000;     // Operations for a quantifier or a recursive call; about a second
constexpr uint64_t interpretArrayWork         = 100'000;       // An array that takes longer to list stays a term
constexpr uint64_t interpretWorkPerQuestion   = 2000;          // Under a binder, the solver may be asked at each value
constexpr unsigned interpretDeepest           = 200'000;       // Operations inside one another that the large stack holds
constexpr size_t   interpretMostValues        = 65'536;        // A larger finite type is left to the solver
constexpr size_t   reducerMostTerms           = 100'000;       // Bounds the memory of a long simulation
constexpr double   deciderSeconds             = 10;            // For one quantifier of one step, if the solver does not count its work

// What work costs. A unit is one of Z3's resource count; an operation is one on machine words
constexpr uint64_t operationsPerBoxedValue    = 30;            // A number that is no machine word is allocated
constexpr uint64_t operationsPerUnit          = 80;            // So that simulation and solving take as long for a unit
constexpr uint64_t unitsPerUnrolledValue      = 10;            // Z3 does not count unrolling and encoding
constexpr uint64_t unitsPerMillisecond        = 2000;          // Where work is measured by the clock
constexpr unsigned satUnitsPerConflict        = 200;           // So that a unit of CaDiCaL's takes as long as one of Z3's
constexpr unsigned satPropagationsPerUnit     = 3;             // The same, for what it reports afterwards
constexpr unsigned satVariablesPerUnit        = 10;            // Reading a model takes time for each variable
constexpr uint64_t unitsPerSlice              = 200;           // An engine that counts no work must not keep the turn
constexpr unsigned ic3UnitsPerQuery           = 100;           // Z3 does not count starting a check
constexpr unsigned ic3UnitsPerAssumption      = 20;            // Nor taking in its assumptions
constexpr unsigned ic3OperationsPerUnit       = 20;            // A cube takes several passes over the step
constexpr unsigned mineUnitsPerConjunct       = 4;             // Each is stated anew for a query
constexpr size_t   mineOperationsPerTerm      = 40;            // A sample holds exact numbers
constexpr unsigned simOperationsPerInput      = 20;            // Drawing and copying a value
constexpr uint64_t simOperationsPerSavedValue = 40;            // A checkpoint copies exact numbers
constexpr uint32_t simUnitsPerSolvedStep      = 300;           // Z3 does not count starting a check
constexpr uint64_t shortenOperationsPerValue  = 40;            // Each replay builds an evaluator
constexpr uint64_t shortenOperationsPerLeap   = 2000;          // For each latch, in exact numbers

// The solver layer
constexpr unsigned firstAllowance             = 100'000;       // Units for a query before its engine yields; it then doubles
constexpr unsigned widestBlastedWord          = 8;             // Up to this many bits, gates beat integers
constexpr int      wrapMostCases              = 8;             // Beyond this many turns, `mod` beats a case split
constexpr uint32_t chainShortest              = 256;           // Shorter chains of `ite`s cost Z3 little
constexpr size_t   chainLinksPerValue         = 8;             // Keeps the terms linear in the system's size
constexpr size_t   chainMostRewrittenParts    = 32;            // A branch is rewritten for each row
constexpr unsigned optimiserPatience          = 5'000'000;     // Units before it gives way to a climb, which reports each gain
constexpr unsigned optimiserMostGains         = 1000;          // A climb towards a limit never ends
constexpr unsigned undecidableMostUnits       = 8'000'000;     // A query with quantifiers or recursion may never end
constexpr size_t   unfoldMostCalls            = 3000;          // Of recursive functions, in one solver
constexpr unsigned unfoldMostRounds           = 30;            // What needs induction would be unfolded for ever
constexpr size_t   unfoldOldest               = 8;             // Unfolded in each round, so that no branch starves
constexpr int      longestRunOfStores         = 256;           // Z3 is incomplete on the `lambda` that a longer run of equal elements becomes
constexpr int      modelSampledIndices        = 16;            // A model may give an array as a formula, of which these are read
constexpr size_t   modelMostEntries           = 20'000;        // Of one function, over all combinations of arguments

// The portfolio. backend/portfolio/engine_table.cpp has each engine's share
constexpr int      tickMilliseconds           = 100;           // How soon limits are noticed
constexpr int      turnMilliseconds           = 30;            // How long a worker runs before one that has had less time
constexpr unsigned liveWorkersPerJob          = 4;             // A paused worker keeps its memory
constexpr int      reusedMostTurns            = 10;            // After a longer request, a new process is ready sooner
constexpr int      dismissMilliseconds        = 15;            // The same, for a worker that is in a long query
constexpr size_t   bmcLeastBatch              = 32;            // Targets in one query, once a model has broken few of them
constexpr size_t   bmcModelsPerSolver         = 16;            // With many targets, each model costs as much as all the queries before
constexpr size_t   mostSmallValues            = 600;           // A larger system has too many guesses for mining to lead
constexpr size_t   coneLeastValues            = 150;           // A smaller cone is not worth a process
constexpr uint64_t longestTraceWithinReach    = 100;           // BMC is likely to get this deep
constexpr uint64_t shorterTracePatience       = 5'000'000;     // Units that such a trace waits for a shorter one
constexpr uint64_t briefTracePatience         = 200'000;       // Units before any trace is shown
constexpr double   heldTraceMostSeconds       = 0.25;          // The same, for a solver that does not count its work
constexpr double   shorterTraceMostSeconds    = 2;             // And for the whole wait
constexpr double   recursionMostSeconds       = 5;             // Properties wait while the guarantees of recursive functions are proved
constexpr unsigned calleeShare                = 3;             // Callees are smaller, so they get this many times the others' work
constexpr uint64_t calleeDelay                = 40'000;        // Units; most callees' properties are proved in place by then
constexpr unsigned calleeMostUnits            = 60'000'000;    // For checking its proof on the whole system, where that should be no harder
constexpr unsigned recallShare                = 16;            // The same, for what an earlier run found
constexpr unsigned hintFirstUnits             = 4'000'000;     // For checking evidence that may not fit; it then doubles
constexpr uint64_t cacheMostBytes             = 256 << 20;     // Of all entries; those unused for longest go first
constexpr size_t   cacheMostEntries           = 20'000;        // The folder is listed at each run
constexpr size_t   cacheMostStandIns          = 4;             // Entries that are read when none is for these very properties

// pdr, ic3 and backward
constexpr uint64_t searchLeastWork            = 500'000;       // Before a search is started afresh
constexpr size_t   searchesMostLive           = 6;             // Of Spacer, each of which has a thread and a context
constexpr size_t   searchMostWrappingLemmas   = 8;             // In one claim about machine integers
constexpr uint64_t spacerUnitsPerSlice        = 30'000;        // It is paused, and loses nothing
constexpr unsigned spacerWorkFactor           = 40;            // It cannot pause in a query, so a run ends at this many allowances
constexpr unsigned crawlingBmcShare           = 4;             // How much more work BMC gets than a search that crawls
constexpr unsigned searchMostFailures         = 3;             // Spacer's invariant can be wrong, and right on a fresh run
constexpr unsigned ic3QueriesPerSolver        = 600;           // Each query leaves a dead clause behind
constexpr unsigned ic3MostUnitsPerQuery       = 20'000'000;    // Its queries cannot be resumed, so a harder one ends it
constexpr uint64_t ic3WorkBeforeSharing       = 500'000;       // Lemmas restart other engines, and easy problems need none

// mine
constexpr size_t   mineMostNumbers            = 160;           // Guesses are about pairs of them
constexpr size_t   mineMostPredicates         = 500;           // The same
constexpr size_t   mineMostConstants          = 24;            // Each gives thresholds that a bound may have to pass one by one
constexpr size_t   mineMostCases              = 12;            // A latch with more values is a number, and not a mode
constexpr size_t   mineMostCombinedConstants  = 8;             // Each pair gives two thresholds
constexpr size_t   mineMostCaseTerms          = 2000;          // Bounds the search for each latch's values
constexpr unsigned mineGuardDepth             = 4;             // The search for a guard branches at each level
constexpr size_t   mineMostSeparateGuards     = 4;             // Each has a whole set of guesses
constexpr size_t   mineMostGuardedNumbers     = 6000;          // Bounds the guesses under all predicates together
constexpr size_t   mineMostForDifferences     = 60;            // Differences are quadratic in the numbers
constexpr size_t   mineMostForSums            = 12;            // Sums of three are cubic
constexpr int      mineLargestCoefficient     = 4096;          // Larger ones are accidents of too few samples
constexpr uint8_t  mineMostPushes             = 3;             // A bound that the solver pushes out this often will not hold
constexpr size_t   mineMostForUnits           = 7;             // Each is added, subtracted or left out
constexpr size_t   mineMostInBasis            = 6;             // Each bound on them climbs a fine ladder
constexpr size_t   mineHoldPatience           = 40;            // Useless steps with the inputs held; a filter moves slowly
constexpr unsigned mineRoundedBits            = 40;            // A filter's exact values grow longer at each step
constexpr int      mineLargestSmall           = 200;           // Of machine integers, while they are kept from wrapping
constexpr size_t   mineSpareConjuncts         = 200;           // Dead ones that a solver may carry before it is replaced
constexpr size_t   mineLongPatience           = 150;           // Useless steps of a walk that looks for far bounds
constexpr size_t   minePatience               = 12;            // Useless steps of any other walk

// Approximations of arrays and quantifiers
constexpr size_t   elementsMostValues         = 200'000;       // Nested quantifiers multiply their instances
constexpr size_t   elementsMostIndices        = 12;            // Each lemma and quantifier is stated at every one
constexpr unsigned kindMostPauses             = 3;             // A step that may never end then gives way to the other properties
constexpr size_t   elementsMostReads          = 2;             // Each place where a target reads an array adds a copy of its element
constexpr size_t   smallMembers               = 3;             // Of the sets of one type, in a search for a counterexample
constexpr int      smallSize                  = 8;             // Few faults need a longer array, and nested quantifiers multiply

// sim
constexpr size_t   simMostParts               = 200;           // An array or a list can grow at each step
constexpr size_t   simMostLimbs               = 8;             // Products can double a number's length at each step
constexpr unsigned simMostTries               = 8;             // Draws of one step's inputs before the solver is better
constexpr unsigned simNoveltyBits             = 23;            // A megabyte of features seen
constexpr size_t   simMostGoals               = 400;           // What lies far below a target says little, and costs at every step
constexpr double   simFlagDistance            = 1e5;           // A flag gives no hint of how to change it, so it outweighs most numbers
constexpr int64_t  simLargestSmall            = 16;            // Larger numbers would make every state new
constexpr size_t   simMostCheckpoints         = 4000;          // Bounds the memory, for each kind of novelty
constexpr size_t   simMostRows                = 20'000;        // A trace with more could not be shortened or read
constexpr uint64_t simLooksInARow             = 64;            // In a long hold, most steps are like the one before
constexpr uint64_t simMostBoundedWork         = 1'000'000;     // Under a depth limit, a run must end
constexpr uint64_t simUnitsPerTurn            = 2000;          // One episode is too short for a slice
constexpr unsigned simEpisodesPerTurn         = 16;            // Some count next to no work
constexpr unsigned simWorkPerBreadthFirst     = 2;             // That search gets one part in this many, where it applies at all
constexpr unsigned simLeastGuardMisses        = 100;           // Failed guesses before the solver, which is much slower, is asked
constexpr uint32_t simStepsPerSolver          = 500;           // Each step leaves its wishes behind
constexpr size_t   breadthFirstMostChoices    = 32;            // Each state is tried with every choice of inputs
constexpr size_t   breadthFirstStatesPerTurn  = 64;            // About one query's work
constexpr size_t   breadthFirstMostStates     = 1'000'000;     // Bounds the memory for those seen
constexpr size_t   breadthFirstMostQueued     = 25'000'000;    // A hundred megabytes of latches' values
constexpr size_t   breadthFirstLongestTrace   = 2000;          // The guided search makes a longer one that can be read
constexpr uint64_t shortenMostOperations      = 60'000'000;    // A fraction of a second
constexpr unsigned shortenMostScalings        = 600;           // Each is a replay
constexpr uint64_t longestTraceInFull         = 2000;          // Nobody reads a row for each step of a longer one
constexpr uint64_t rowsAtEachEnd              = 2;             // Enough to show the strides of a held stretch

// Realizability
constexpr unsigned gameDeepestSplit           = 200;           // Of a guarantee into conjuncts; it recurses
constexpr size_t   gameMostCases              = 300;           // Nested choices can double the conjuncts at each level
constexpr unsigned gameUnitsPerQuery          = 300;           // Z3 does not count starting a check
constexpr unsigned gameQueriesPerSolver       = 400;           // Each query leaves its values behind
constexpr unsigned gameMostLonePatches        = 6;             // Numbers that are set one by one may chase each other for ever
constexpr size_t   gameMostLiterals           = 500;           // Where projection falls back on values, it has no end
constexpr size_t   gameMostResolvents         = 60;            // Of one variable's bounds; each elimination can square their number
constexpr unsigned gameFirstAllowance         = 20'000'000;    // Units for a query; a longer one costs all the work on its challenge
constexpr uint64_t gameFirstRound             = 500'000;       // Units for each engine; the rounds then grow
constexpr unsigned gameMostFailures           = 8;             // Of the solver, before an engine gives up
constexpr uint64_t conflictFirstBudget        = 5'000'000;     // Units to decide a contract without one guarantee
constexpr uint64_t conflictSecondBudget       = 50'000'000;    // Units for those that this left in doubt
constexpr uint64_t deadEndFirstBudget         = 5'000'000;     // Units before the conflict is shrunk
constexpr uint64_t deadEndSecondBudget        = 100'000'000;   // Units afterwards
constexpr uint32_t deadEndMostNearSteps       = 24;            // Beyond this, BMC gains by folding from the first step
constexpr uint64_t deadEndLongest             = 200'000;       // Steps; each has a row, since outputs are not held
constexpr uint64_t contractWarningBudget      = 1'000'000;     // Units; the search runs unasked, so it must not be felt

// Modal properties
constexpr uint64_t lookaheadExactBudget       = 600'000;       // Units to lower a formula for all states, before reachable ones guide it
constexpr uint64_t lookaheadFirstRound        = 2'000'000;     // Units before a hard question gives way to others; the rounds then double
constexpr uint64_t lookaheadShorterBudget     = 1'000'000;     // Units for a shorter counterexample
constexpr size_t   lookaheadLayersInView      = 12;            // That a new layer may lead into; each is part of its check
constexpr uint64_t lookaheadLongestRun        = 200'000;       // Steps of a run from a step, each of which is evaluated
constexpr uint64_t lookaheadTrapBudget        = 1'000'000;     // Units to make a trap shorter to read

// Analyses
constexpr unsigned invariantMostDoublings     = 6;             // Of the allowance; a longer invariant is still an answer
constexpr uint64_t coreFirstBudget            = 1'000'000;     // Units to verify the model without a part; most need few
constexpr uint64_t coreSecondBudget           = 20'000'000;    // Units for the parts that this left in doubt
constexpr size_t   derivationMostEntries      = 10'000;        // More than anyone reads
constexpr size_t   inductionMostStreams       = 40;            // About a screen
constexpr size_t   vacuityMostParts           = 64;            // Of one property, in the search for antecedents
constexpr unsigned vacuityRuns                = 24;            // Random runs settle most probes, and cost no worker
constexpr unsigned vacuityLongRun             = 160;           // Longer than the longest run that is asked for by default
constexpr unsigned vacuityShortRun            = 4;             // Most antecedents hold early, given the right inputs
constexpr uint64_t vacuityBudget              = 150'000;       // Units; the search runs unasked, so it must not be felt
constexpr double   vacuitySeconds             = 3.0;           // For a solver that does not count its work
constexpr uint32_t vacuityDepth               = 128;           // Runs that end before this step are reported
constexpr uint32_t vacuityThoroughDepth       = 1024;          // The same, with --vacuity
constexpr unsigned testgenRuns                = 300;           // Random runs cover most obligations, and cost no worker
constexpr unsigned testgenLongestRun          = 40;            // Longer random tests are hard to read
constexpr uint64_t testgenSimulationBudget    = 2'000'000;     // Units, for all of them
constexpr size_t   treeMostSuccessors         = 4;             // More next steps are summed up in one line
constexpr size_t   treeMostRunSteps           = 6;             // A longer run is summed up in one line
constexpr size_t   treeMostLines              = 40;            // About a screen
// clang-format on

} // namespace lusv::tuning
