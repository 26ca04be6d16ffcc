import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class LeapsTest {
    @Test
    public void theFlyIsOnTheFirstStone() {
        assertEquals(0, Solution.leaps(5, 3, 0));
    }

    @Test
    public void theFrogGoesRoundThePond() {
        assertEquals(3, Solution.leaps(5, 3, 4));
    }
}
