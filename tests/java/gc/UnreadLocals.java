// stress: 2
/** A value that waits on the operand stack across a poll, only to go into a variable that is never read. */
public class UnreadLocals {
    static int made;

    static Object make() {
        return new int[++made];
    }

    static void fromHandler() {
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException unread) {
            make();
        }
    }

    static void fromEitherArm(boolean condition) {
        Object unread = condition ? make() : new Object();
        make();
    }

    public static void main(String[] args) {
        for (int round = 0; round < 12; round++) {
            fromHandler();
            fromEitherArm(round % 2 == 0);
            // Shifts which polls collect, and which kind of collection each gets.
            for (int extra = 0; extra < round % 5; extra++) {
                make();
            }
        }
        System.out.println(made);
    }
}
