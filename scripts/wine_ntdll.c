/* Stands between zig.exe and Wine 8, which lacks a few things that zig asks of Windows. `scripts/wine` builds it. */
#define NOT_IMPLEMENTED ((long)0xC0000002)
#define LOCK_CONFLICT ((long)0xC0000054)
#define LOCK_NOT_GRANTED ((long)0xC0000055)
#define INVALID_PARAMETER ((long)0xC000000D)
enum { READ_ATTRIBUTES = 0x80, SHARE_ALL = 7, BASIC_INFORMATION = 4, BASIC_INFORMATION_SIZE = 40 };

long NtClose(void *);
long NtOpenFile(void **, unsigned long, void *, void *, unsigned long, unsigned long);
long NtQueryInformationFile(void *, void *, void *, unsigned long, int);
long NtLockFile(void *, void *, void *, void *, void *, void *, void *, void *, char, char);
long NtUnlockFile(void *, void *, void *, void *, void *);
long NtSetInformationFile(void *, void *, void *, unsigned long, int);

/* Wine refuses to lock a file if it is given a place for the status, and has its own answer for a taken lock. */
long lock_file(void *file, void *event, void *routine, void *context, void *status, void *offset, void *length,
               void *key, char at_once, char exclusive) {
    long result = NtLockFile(file, event, routine, context, 0, offset, length, key, at_once, exclusive);
    return result == LOCK_CONFLICT ? LOCK_NOT_GRANTED : result;
}

/* It also refuses to unlock a file if it is given a place for the status, or a key. */
long unlock_file(void *file, void *status, void *offset, void *length, void *key) {
    return NtUnlockFile(file, 0, offset, length, 0);
}

/* With the answer that older versions of Windows give, zig turns to the older way to rename or delete a file. */
long set_information(void *file, void *status, void *information, unsigned long length, int kind) {
    long result = NtSetInformationFile(file, status, information, length, kind);
    return result == NOT_IMPLEMENTED ? INVALID_PARAMETER : result;
}

/* Wine does not find a file whose path is relative to an open folder, unless it is asked to open that file. */
long query_attributes(void *name, void *information) {
    void *file, *status[2];
    long result = NtOpenFile(&file, READ_ATTRIBUTES, name, status, SHARE_ALL, 0);
    if (result) return result;
    result = NtQueryInformationFile(file, status, information, BASIC_INFORMATION_SIZE, BASIC_INFORMATION);
    NtClose(file);
    return result;
}
