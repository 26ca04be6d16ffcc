public class Solution {
    public static boolean wins(char[][] board, char player) {
        int down = 0;
        int up = 0;
        for (int i = 0; i < 3; i++) {
            int row = 0;
            int column = 0;
            for (int j = 0; j < 3; j++) {
                if (board[i][j] == player) row++;
                if (board[j][i] == player) column++;
            }
            if (row == 3 || column == 3) return true;
            if (board[i][i] == player) down++;
            if (board[i][2 - i] == player) up++;
        }
        return down == 3 || up == 3;
    }
}
