// jdk: -17
// native: rebinding.cpp
// options: -Xlog:disable -Xlog:jni*=warning:stdout:none
// stress: 10

/** Replacing a native method of the JDK draws a warning; replacing one's own does not. */
public class Rebinding {
    static native void rebind(Class<?> holder, String name);

    static native void own();

    public static void main(String[] args) {
        System.loadLibrary("rebinding");
        rebind(Rebinding.class, "own");
        own();
        rebind(Thread.class, "yield");
        Thread.yield();
    }
}
