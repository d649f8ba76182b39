// jdk: 21-
// stress: off
// landfall-options: -XX:-ShortcutReflection

/** The cases of Accessors, through the method handles. */
public class AccessorsByLibrary {
    public static void main(String[] args) throws Exception {
        AccessorCases.showAll();
    }
}
