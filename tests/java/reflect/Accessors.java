// jdk: 21-
// stress: 500

/** Reflection on a library that builds it on method handles, which the VM does without. */
public class Accessors {
    public static void main(String[] args) throws Exception {
        AccessorCases.showAll();
    }
}
