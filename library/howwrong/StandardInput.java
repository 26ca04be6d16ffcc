package howwrong;

/** {@code System.in}: redirected, so all of it is there from the start. */
public final class StandardInput extends TextSource {
    @Override
    protected char[] text() {
        return Host.input();
    }

    @Override
    public void noteRead(int left) {
        Host.noteRead(left);
    }

    @Override
    protected String messageWhenClosed() {
        return "Stream closed";
    }
}
