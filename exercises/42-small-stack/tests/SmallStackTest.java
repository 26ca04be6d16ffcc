import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SmallStackTest {
    private SmallStack stack;

    @BeforeEach
    void makeStack() {
        stack = new SmallStack(2);
    }

    @Test
    void theLastInIsTheFirstOut() {
        stack.push(1);
        stack.push(2);
        assertEquals(2, stack.pop());
        assertEquals(1, stack.pop());
    }

    @Test
    void aFullStackRefuses() {
        stack.push(1);
        stack.push(2);
        assertFalse(stack.push(3));
        assertEquals(2, stack.size());
    }

    @Test
    void anEmptyStackThrows() {
        assertThrows(IllegalStateException.class, () -> stack.pop());
    }
}
