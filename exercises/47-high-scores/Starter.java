import java.io.IOException;

public class Solution {
    public static int keepHighScores(int least) throws IOException {
        // Your code goes here.
        return 0;
    }
}
