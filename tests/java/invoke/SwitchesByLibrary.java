// jdk: 21-
// stress: off
// landfall-options: -XX:-ShortcutSwitches

/** The call sites of Switches, linked by the library. */
public class SwitchesByLibrary {
    public static void main(String[] args) {
        SwitchCases.showAll();
    }
}
