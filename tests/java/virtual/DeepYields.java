// jdk: 21-
// stress: off
// expect: DeepYields.expected

/** Parked frames count towards the limit of the stack. HotSpot would go on until the heap is full. */
public class DeepYields {
    static int sink(int depth) {
        if (depth % 50 == 0) {
            Thread.yield();
        }
        return sink(depth + 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        Carriers.run(() -> Outcome.showType("recursion", () -> sink(0)));
    }
}
