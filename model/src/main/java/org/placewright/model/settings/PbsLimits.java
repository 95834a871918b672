package org.placewright.model.settings;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The attributes of a PBS or Torque server or queue that limit its jobs. */
public final class PbsLimits {
    private static final Pattern LIMIT = Pattern.compile(
            "(?i)resources_m(?:ax|in)\\..*|max_(?!job_seq|concurrent|threads)\\w+(?:\\..*)?|queued_jobs_threshold.*|from_route_only|acl_(?:user|group|host)_enable");
    /** As key=value. Every PBS server prints this max_array_size. */
    private static final Pattern NO_LIMIT = Pattern.compile("(?i).*=false|max_array_size=10000");

    private PbsLimits() {}

    public static boolean isOne(String key, String value) {
        return LIMIT.matcher(key).matches()
                && !NO_LIMIT.matcher(key + "=" + value).matches();
    }

    /** The names of those that are only kept for an export. */
    public static Stream<String> among(PassthroughSettings kept) {
        return Stream.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.TORQUE)
                .flatMap(dialect -> kept.of(dialect).entrySet().stream())
                .filter(setting -> isOne(setting.getKey(), setting.getValue()))
                .map(Map.Entry::getKey);
    }
}
