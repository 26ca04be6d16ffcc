public class Harness {
    static void check(int hour, int minute, int step) {
        Submission clock = new Submission(hour, minute);
        Reference expected = new Reference(hour, minute);
        assert expected.toString().equals(clock.toString()) : "a new clock shows the wrong time";
        clock.advance(step);
        expected.advance(step);
        assert expected.toString().equals(clock.toString()) : "the clock shows the wrong time after advancing";
    }
}
