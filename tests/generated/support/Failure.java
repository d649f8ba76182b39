package support;

/** What programs throw. It has no stack trace, so a compiler can remove its allocation. */
@SuppressWarnings("serial")
public final class Failure extends RuntimeException {
    public final int value;

    public Failure(int value) {
        super(null, null, false, false);
        this.value = value;
    }
}
