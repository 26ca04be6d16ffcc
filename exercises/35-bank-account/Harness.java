public class Harness {
    static void check(int opening, int[] amounts, boolean startsWithDeposit) {
        Submission account = new Submission(opening);
        Submission other = new Submission(100);
        Reference expected = new Reference(opening);
        assert account.getBalance() == opening : "the opening balance is wrong";
        boolean deposits = startsWithDeposit;
        for (int amount : amounts) {
            if (deposits) {
                account.deposit(amount);
                expected.deposit(amount);
            } else {
                assert account.withdraw(amount) == expected.withdraw(amount) : "withdraw returns the wrong answer";
            }
            assert account.getBalance() == expected.getBalance() : "the balance is wrong";
            deposits = !deposits;
        }
        assert other.getBalance() == 100 : "another account's balance has changed";
    }
}
