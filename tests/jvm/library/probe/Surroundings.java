import java.io.*;
import java.nio.file.*;
import java.time.*;
import java.time.chrono.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

/** Draws files and dates. Every name is within the folder that the JVM is started in, which is emptied for each run. */
public class Surroundings extends Containers {
    static final String NAMES = "a.txt`b.txt`new.txt`data/c.txt`data/new`data`none/d.txt`none";

    boolean hasFiles;

    Surroundings(long seed, int variant, Log calls) {
        super(seed, variant, calls);
    }

    public String fileName() throws IOException {
        if (!hasFiles) {
            hasFiles = true;
            new File("data").mkdir();
            Files.writeString(Path.of("a.txt"), input());
            if (oneIn(2)) Files.writeString(Path.of("b.txt"), oneOf("``one`1 2\n\n3\r\n`caf\u00e9\n"));
            if (oneIn(2)) Files.writeString(Path.of("data/c.txt"), "7\n");
        }
        return (oneIn(8) ? "./" : "") + (oneIn(3) ? "a.txt" : oneOf(NAMES)) + (oneIn(20) ? "/" : "");
    }

    public String folderName() {
        return oneOf(".`.`data`data//`none");
    }

    public File anyFile() throws IOException {
        return new File(fileName());
    }

    public Path anyPath() throws IOException {
        return Path.of(fileName());
    }

    public String[] more() {
        return oneIn(2) ? new String[0] : new String[] {oneOf("`x`x//y/`/x"), oneOf("`z")};
    }

    public Iterable lines() {
        return oneIn(4) ? List.of() : List.of(anyString(), "last");
    }

    public OpenOption[] anyOpenOptions() {
        OpenOption[] options = new OpenOption[oneIn(2) ? 0 : 1 + pick(2)];
        for (int i = 0; i < options.length; i++) options[i] = StandardOpenOption.values()[oneIn(9) ? 0 : 1 + pick(5)];
        return options;
    }

    public CopyOption[] anyCopyOptions() {
        return oneIn(2) ? new CopyOption[0] : new CopyOption[] {StandardCopyOption.REPLACE_EXISTING};
    }

    public LinkOption[] anyLinkOptions() {
        return oneIn(4) ? LinkOption.values() : new LinkOption[0];
    }

    public java.nio.file.attribute.FileAttribute[] anyAttributes() {
        return new java.nio.file.attribute.FileAttribute[0];
    }

    public FileInputStream anyFileInputStream() throws IOException {
        fileName();
        return new FileInputStream("a.txt");
    }

    public FileOutputStream anyFileOutputStream() throws IOException {
        FileOutputStream stream = new FileOutputStream(fileName(), oneIn(2));
        if (oneIn(8)) stream.close();
        return stream;
    }

    public OutputStream sink() throws IOException {
        return anyFileOutputStream();
    }

    public FileReader anyFileReader() throws IOException {
        return new FileReader(fileName());
    }

    public FileWriter anyFileWriter() throws IOException {
        return used(new FileWriter(fileName(), oneIn(2)));
    }

    public int year() {
        return oneIn(12) ? 4000 * pick(5) - 4001 : oneIn(4) ? 100 * (18 + pick(4)) : 2019 + pick(6);
    }

    public int day() {
        return oneIn(2) ? 27 + pick(6) : pick(28);
    }

    public int dayOfYear() {
        return oneIn(2) ? 364 + pick(4) : pick(366);
    }

    public long amount() {
        return oneIn(2) ? small() : oneIn(2) ? pick(800) - 400 : pick(200_000) - 100_000;
    }

    public LocalDate anyLocalDate() {
        LocalDate first = LocalDate.of(year(), oneIn(3) ? 2 : 1 + pick(12), 1);
        return first.withDayOfMonth(oneIn(2) ? first.lengthOfMonth() - (int) either(0, pick(3)) : 1 + pick(28));
    }

    public LocalTime anyLocalTime() {
        int minute = oneIn(3) ? 0 : (int) either(pick(60), 59);
        return LocalTime.of(pick(24), minute, oneIn(2) ? 0 : pick(60), oneIn(4) ? 250_000 * pick(4000) : 0);
    }

    public LocalDateTime anyLocalDateTime() {
        return anyLocalDate().atTime(anyLocalTime());
    }

    public YearMonth anyYearMonth() {
        return YearMonth.of(year(), 1 + pick(12));
    }

    public Instant anyInstant() {
        return Instant.ofEpochMilli(amount() * (oneIn(2) ? 60_000 : 98_765_432));
    }

    public Duration anyDuration() {
        return Duration.ofMillis(amount() * (oneIn(3) ? 125 : oneIn(2) ? 1000 : 60_000));
    }

    public Period anyPeriod() {
        return Period.of(pick(3) - 1, small(), small());
    }

    public Month anyMonth() {
        return Month.of(1 + pick(12));
    }

    public DayOfWeek anyDayOfWeek() {
        return DayOfWeek.of(1 + pick(7));
    }

    public ChronoUnit anyChronoUnit() {
        return ChronoUnit.values()[oneIn(2) ? 7 + pick(4) : pick(16)];
    }

    public TemporalUnit anyTemporalUnit() {
        return anyChronoUnit();
    }

    public TemporalAmount anyTemporalAmount() {
        return oneIn(2) ? anyPeriod() : anyDuration();
    }

    public ChronoLocalDate anyChronoLocalDate() {
        return anyLocalDate();
    }

    public ChronoLocalDateTime anyChronoLocalDateTime() {
        return anyLocalDateTime();
    }

    /** Of the class of the last value that the probe drew, if that is one. */
    public Temporal anyTemporal() {
        Object last = watched.isEmpty() ? null : watched.get(watched.size() - 1);
        if (last instanceof YearMonth) return anyYearMonth();
        int kind = last instanceof LocalDate ? 0 : last instanceof LocalTime ? 1 : last instanceof LocalDateTime ? 2
            : last instanceof Instant ? 3 : pick(4);
        return kind == 0 ? anyLocalDate() : kind == 1 ? anyLocalTime() : kind == 2 ? anyLocalDateTime() : anyInstant();
    }

    public TemporalAccessor anyTemporalAccessor() {
        return oneIn(2) ? anyLocalDateTime() : anyTemporal();
    }

    public TextStyle anyTextStyle() {
        return oneIn(2) ? TextStyle.FULL : TextStyle.SHORT;
    }

    public String datePattern() {
        return oneOf("dd.MM.yyyy`d/M/yy`yyyyMMdd`uuuu-MM-dd HH:mm`yyyy-mm-dd`EEEE, d MMMM y`E MMM`HH:mm:ss`H'h'm`HH`h:mm a");
    }

    public DateTimeFormatter anyDateTimeFormatter() {
        if (oneIn(2)) return DateTimeFormatter.ofPattern(datePattern(), anyLocale());
        return oneIn(2) ? DateTimeFormatter.ISO_LOCAL_DATE
            : oneIn(2) ? DateTimeFormatter.ISO_LOCAL_TIME : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
    }

    public CharSequence dateText() {
        return oneIn(3) ? oneOf("2023-02-29`2024-2-3`2024-13-01`31.04.2024`0000-01-01``x") : "" + anyTemporal();
    }

    public CharSequence timeText() {
        return oneIn(3) ? oneOf("24:00`7:30`07:60`07:30:`07h5`07") : "" + anyLocalTime();
    }
}
