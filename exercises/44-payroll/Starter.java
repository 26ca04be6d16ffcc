interface Payable {
    int pay();
}

abstract class Employee implements Payable {
    @Override
    public String toString() {
        return "";
    }
}

class HourlyWorker extends Employee {
    HourlyWorker(String name, int hours) {
    }

    @Override
    public int pay() {
        return 0;
    }
}

class Supervisor extends HourlyWorker {
    Supervisor(String name, int hours, int staff) {
        super(name, hours);
    }
}
