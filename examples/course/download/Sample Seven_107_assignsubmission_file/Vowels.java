public class Vowels {
    public static int vowels(String text) throws InterruptedException {
        int[] count = {0};
        Thread counter = new Thread(() -> {
            for (char c : text.toLowerCase().toCharArray()) {
                if ("aeiou".indexOf(c) >= 0) count[0]++;
            }
        });
        counter.start();
        counter.join();
        return count[0];
    }
}
