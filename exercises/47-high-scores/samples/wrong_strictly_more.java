import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Scanner;

public class Solution {
    public static int keepHighScores(int least) throws IOException {
        Scanner in = new Scanner(new File("scores.txt"));
        PrintWriter out = new PrintWriter("best.txt");
        int count = 0;
        while (in.hasNextLine()) {
            String[] row = in.nextLine().split(",");
            if (Integer.parseInt(row[1]) > least) {
                out.println(row[0]);
                count++;
            }
        }
        in.close();
        out.close();
        return count;
    }
}
