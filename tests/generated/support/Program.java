package support;

/** The superclass of each generated program, which takes it through its phases. */
public abstract class Program {
    public static final int KERNELS = 2;
    /** The kinds of shape that inputs bring. The two after them are loaded by events. */
    public static final int EARLY_SHAPES = 4;
    private static final int ROUNDS_BETWEEN_RESETS = 32;
    private static final int LOOP_TURNS = 3000;

    private Inputs inputs;
    private Object[] arrays;
    private int round;

    protected abstract void callKernel(int kernel, Inputs in);

    /** Calls the method that runs once, so that only entry into its running loop reaches compiled code. */
    protected abstract void callLoop(int turns, Inputs in);

    /** Returns Object, or verifying it would load every class that it names. */
    protected abstract Object newShape(int kind);

    /** Returns the checksum. The scale multiplies the length of each phase. */
    final long run(long seed, int scale) {
        Trace.checksum = 0;
        Events.reset();
        inputs = new Inputs(this, seed);
        arrays = inputs.newArrays();
        Heap.reset(arrays, 1);
        Heap.shape = newShape(0);

        // Compiled code meets whichever comes first: the new class, or the cold branches.
        runPhase("tame", 750 * scale, 0);
        if (inputs.nextBoolean()) {
            runPhaseWithEvent(20 * scale, 0);
            runPhase("wild", 250 * scale, 8);
        } else {
            runPhase("wild", 250 * scale, 8);
            runPhaseWithEvent(20 * scale, 8);
        }
        inputs.startCall(40);
        arrays = inputs.newArrays();
        runPhase("wildest", 100 * scale, 40);
        runLoop(LOOP_TURNS * scale);
        Heap.noteAll();
        Trace.step("end", 0);
        return Trace.checksum;
    }

    private void runPhaseWithEvent(int rounds, int wildPercent) {
        Events.schedule(1 + inputs.below(rounds), () -> Heap.shape = newShape(EARLY_SHAPES));
        runPhase("loading", rounds, wildPercent);
    }

    private void runPhase(String name, int rounds, int wildPercent) {
        for (int last = round + rounds; round < last; round++) {
            for (int kernel = 0; kernel < KERNELS; kernel++) {
                Trace.step(name, round);
                inputs.startCall(wildPercent);
                try {
                    callKernel(kernel, inputs);
                } catch (RuntimeException e) {
                    Trace.note(0, e);
                }
            }
            if (round % ROUNDS_BETWEEN_RESETS == ROUNDS_BETWEEN_RESETS - 1) {
                Trace.step("heap", round);
                Heap.noteAll();
                Heap.reset(arrays, inputs.nextInt());
            }
        }
    }

    private void runLoop(int turns) {
        Trace.step("loop", 0);
        inputs.startCall(0);
        Events.schedule(turns / 2 + inputs.below(turns / 3), () -> Heap.shape = newShape(EARLY_SHAPES + 1));
        try {
            callLoop(turns, inputs);
        } catch (RuntimeException e) {
            Trace.note(0, e);
        }
    }
}
