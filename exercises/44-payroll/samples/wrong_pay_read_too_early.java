interface Payable {
    int pay();
}

abstract class Employee implements Payable {
    private final String name;

    Employee(String name) {
        this.name = name + " earns " + pay();
    }

    @Override
    public String toString() {
        return name;
    }
}

class HourlyWorker extends Employee {
    private final int hours;

    HourlyWorker(String name, int hours) {
        super(name);
        this.hours = hours;
    }

    @Override
    public int pay() {
        return 10 * hours + 5 * Math.max(0, hours - 40);
    }
}

class Supervisor extends HourlyWorker {
    private final int staff;

    Supervisor(String name, int hours, int staff) {
        super(name, hours);
        this.staff = staff;
    }

    @Override
    public int pay() {
        return super.pay() + 20 * Math.min(staff, 5);
    }
}
