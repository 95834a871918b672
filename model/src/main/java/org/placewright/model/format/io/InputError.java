package org.placewright.model.format.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.placewright.model.text.Refusal;

/** A file that cannot be read or written. The message starts with the file and line. */
public final class InputError extends Refusal {
    InputError(Place place, String cause) {
        super(place + ": " + cause);
    }

    public InputError(Place place, String cause, Throwable source) {
        super(place + ": " + cause, source);
    }

    public static InputError of(Path file, IOException failure) {
        String cause = failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            cause = "no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (failure instanceof FileAlreadyExistsException exists) {
            cause = exists.getFile() + " is a file, not a folder";
        } else if (failure instanceof EOFException || failure instanceof ZipException) {
            cause = "the compressed file is cut short or damaged";
        } else if (failure instanceof FileSystemException system && system.getReason() != null) {
            cause = system.getReason();
        }
        return new InputError(new Place(file.toString(), 0), String.valueOf(cause), failure);
    }
}
