// This process, and the programs that it starts.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace fulcrum::platform {

/// Prints `fulcrum: TEXT` to standard error, as one line.
void printMessage(std::string_view message);
bool isTerminal(std::FILE* stream);
/// Call it first. A write past the limit on a file's size then fails as any other does, and is
/// cleaned up, and what is printed is UTF-8 with plain line feeds.
void prepareProcess();
/// Windows gives a console to a program that is started by a click, and closes it when that ends.
/// These close it early, and show a failure in a dialog, which would else be gone at once.
void leaveOwnConsole();
void showIfNoTerminal(const char* message);
/// From then on, a signal to end only makes askedToEnd() true.
void catchEndSignals();
bool askedToEnd();

/// Empty if there is none. A relative entry of PATH, which means the working folder, is passed
/// over.
std::filesystem::path findProgram(std::string_view name);

/// Another program, run without a shell, on Linux only. What it prints goes to files that have no
/// name.
class Process {
public:
    /// By which it can open its standard output as a file, and seek in it.
    static constexpr std::string_view outputPath = "/proc/self/fd/1";

    /// The first word is its name, for findProgram(). Throws Error if it cannot be started.
    explicit Process(std::vector<std::string> words);
    ~Process() { wait(); }

    /// To its standard input. False if it has gone.
    [[nodiscard]] bool write(std::span<const std::uint8_t> bytes) const;
    /// Ends its input, waits for it, and returns whether it succeeded.
    bool wait();
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;

private:
    struct Descriptor {
        explicit Descriptor(int opened = -1) : number(opened) {}
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();
        int number;
    };

    Descriptor input_;
    Descriptor output_;
    Descriptor errors_;
    int id_ = 0;
};

} // namespace fulcrum::platform
