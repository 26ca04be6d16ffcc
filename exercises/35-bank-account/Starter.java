public class Account {
    // Your fields go here.

    public Account(int balance) {
    }

    public int getBalance() {
        return 0;
    }

    public void deposit(int amount) {
    }

    public boolean withdraw(int amount) {
        return false;
    }
}
