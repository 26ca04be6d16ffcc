package java.lang;

import howwrong.Host;

/** A program has one thread. It may pause, which takes no time. */
public class Thread implements Runnable {
    private Thread(boolean unused) {}

    public static void sleep(long millis) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
    }

    public void run() {
        throw Host.unsupported("threads");
    }
}
