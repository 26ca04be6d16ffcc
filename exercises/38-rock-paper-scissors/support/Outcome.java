public enum Outcome {
    WIN, DRAW, LOSS
}
