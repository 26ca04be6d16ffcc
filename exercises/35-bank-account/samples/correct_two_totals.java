public class Account {
    private int paidIn;
    private int paidOut;

    public Account(int opening) {
        paidIn = opening;
    }

    public int getBalance() {
        return paidIn - paidOut;
    }

    public void deposit(int amount) {
        paidIn += Math.max(amount, 0);
    }

    public boolean withdraw(int amount) {
        boolean allowed = amount > 0 && amount <= getBalance();
        if (allowed) paidOut += amount;
        return allowed;
    }
}
