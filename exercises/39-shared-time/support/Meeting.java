public record Meeting(int start, int hours) {
}
