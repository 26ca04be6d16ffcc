import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class Solution {
    public static int keepHighScores(int least) throws IOException {
        List<String> names = Files.lines(Path.of("scores.txt"))
            .map(line -> line.split(","))
            .filter(row -> Integer.parseInt(row[1]) >= least)
            .map(row -> row[0])
            .toList();
        Files.write(Path.of("best.txt"), names);
        return names.size();
    }
}
