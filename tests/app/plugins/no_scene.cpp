extern "C" [[gnu::visibility("default")]] int somethingElse() { return 0; }
