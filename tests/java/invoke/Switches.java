// jdk: 21-
// stress: 500

/** Switches on patterns, linked by the VM where it can. */
public class Switches {
    public static void main(String[] args) {
        SwitchCases.showAll();
    }
}
