import java.util.List;

public class Scenario {
    static List<String> run(int hours, int staff) {
        Employee worker = new HourlyWorker("Ada", hours);
        HourlyWorker supervisor = new Supervisor("Bo", hours, staff);
        int total = 0;
        for (Payable payable : List.<Payable>of(worker, supervisor)) {
            total += payable.pay();
        }
        return List.of(worker.toString(), supervisor.toString(), "total " + total);
    }
}
