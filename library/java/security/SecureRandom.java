package java.security;

import howwrong.Host;
import java.util.Random;

public class SecureRandom extends Random {
    public SecureRandom() {}

    @Override
    protected boolean takesDraws() {
        return getClass() == SecureRandom.class;
    }

    @Override
    public void setSeed(long seed) {
        throw Host.unsupported("seeding a SecureRandom");
    }
}
