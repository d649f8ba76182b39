package driver;

/** A reason why no comparison can be made, as opposed to a program that fails. */
@SuppressWarnings("serial")
final class Refusal extends RuntimeException {
    Refusal(String message) {
        super(message);
    }
}
