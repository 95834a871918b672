package org.placewright.model.check.slurm;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/** What Slurm takes as the value of a setting. */
enum Form {
    TEXT("text", ".*"),
    SHORT("a whole number up to 65535", ""),
    INT("a whole number up to 4294967295", ""),
    LONG("a whole number without a unit", ""),
    FLAG("YES or NO", "yes|up|true|1|no|down|false|0"),
    TIME(
            "a time below 68 years, such as 60, 12:00:00, 2-00:00:00 or UNLIMITED",
            "-1|infinite|unlimited|\\d+(-\\d+)?(:\\d+){0,2}|\\d+-"),
    HOSTS("a host list", ""),
    PORTS("a port or a range of them", "0*[1-9]\\d*(-\\d+)?"),
    NODE_STATE(
            "CLOUD, DOWN, DRAIN, FAIL, FUTURE, IDLE or UNKNOWN",
            "unknown|down|idle|allocated|mixed|future|(cloud|drain|fail|external).*"),
    PARTITION_STATE("UP, DOWN, DRAIN or INACTIVE", "(up|down|drain|inactive).*"),
    SHARING("NO, YES, FORCE or EXCLUSIVE", "no|exclusive|(yes|force)(:.*)?"),
    EXCLUSION("NO, NODE, USER or TOPO", "no|none|node|user|topo"),
    UNIT("CR_Core, CR_Socket, or either with _Memory", "cr_(core|socket).*"),
    ENFORCEMENT("ALL, ANY or NO", "all|any|yes|up|true|1|no|down|false|0"),
    PERIOD("NONE, NOW, DAILY, WEEKLY, MONTHLY, QUARTERLY or YEARLY", "none|now|daily|weekly|monthly|quarterly|yearly"),
    LEVEL("a level of logging, such as info or debug2", "\\d.*|quiet|fatal|error|info|verbose|debug[2-5]?"),
    LICENCES("a list such as fluent:20,ansys:5", "([^\\s,;:=]*+([:=]\\+?\\d*+)?([,;]|$))*+");

    /** As C reads it, for which a leading 0 means octal. */
    private static final Pattern NUMBER = Pattern.compile("(?i)\\s*\\+?(?:0x([0-9a-f]+)|(0[0-7]*)|([1-9]\\d*))(k?)");

    private static final Pattern AFTER_RANGE = Pattern.compile("][^\\[\\],\\s]++(?!\\[)");

    private final String description;
    private final Pattern pattern;

    Form(String description, String pattern) {
        this.description = description;
        this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    String description() {
        return description;
    }

    boolean isReadAtOnce() {
        return this == SHORT || this == INT || this == LONG || this == FLAG;
    }

    boolean accepts(String value) {
        return switch (this) {
            case SHORT -> isNumber(value, 16);
            case INT -> isNumber(value, 32);
            case LONG -> isNumber(value, 64);
            case HOSTS -> isHostList(value);
            case TIME -> pattern.matcher(value).matches() && !overflows(value);
            default -> pattern.matcher(value).matches();
        };
    }

    static boolean hasTextAfterRange(String hostList) {
        return AFTER_RANGE.matcher(hostList).find();
    }

    private static boolean isNumber(String value, int bits) {
        Matcher number = NUMBER.matcher(value);
        if (value.length() > 40 || !number.matches()) {
            return value.matches("(?i)|unlimited|infinite");
        }
        BigInteger size = number.group(1) != null
                ? new BigInteger(number.group(1), 16)
                : number.group(2) != null ? new BigInteger(number.group(2), 8) : new BigInteger(number.group(3));
        return number.group(4).isEmpty() ? size.bitLength() <= bits : bits > 16 && size.bitLength() + 10 <= bits;
    }

    /** Slurm counts the seconds in 32 bits, and refuses a time that comes out negative. */
    private static boolean overflows(String time) {
        try {
            return (int) SlurmTime.seconds(time).orElse(0) < 0;
        } catch (Refusal unusual) {
            return false;
        }
    }

    private static boolean isHostList(String value) {
        try {
            HostList.parse(value);
            return true;
        } catch (Refusal notAList) {
            return false;
        }
    }
}
