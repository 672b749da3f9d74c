#pragma once

#include "models/code/Program.h"

namespace tw {

/// Something that the code does, and that matters in the cloud.
struct Sign {
    enum class Kind {
        AsksForInput,
        OpensWindow,
        ShowsPlot,
        WandbLogin,       ///< `text` is the key's pattern, or empty.
        HuggingFaceLogin, ///< So is this one's.
        Key,
        LocalPath,     ///< `text` is the path.
        PlainFile,     ///< `text` is the pattern of a path that is opened as an ordinary file.
        Saves,         ///< `text` is the pattern of a path that a model is saved to.
        NeedsVariable, ///< `text` is its name.
        NeedsPackage,  ///< `text` is a package that the call needs, and its library does not install.
        NeedsCuda,     ///< `text` is the device's pattern, or empty.
        ClientWithoutProject,
        Experiments,
        TpuName,     ///< `text` is the name's pattern.
        WholeNumber, ///< `text` is the pattern of a value that must be an int.
    };

    Kind kind = Kind::AsksForInput;
    CodePlace place;
    QString call; ///< The function's name, if it is a call.
    QString text;
    bool isCertain = true; ///< It is under no condition, and in no try block.
};

/// Only from code that may run, except for keys.
QList<Sign> findSigns(const Program& program);

/// A path in someone's home folder, or on a Windows or Mac drive.
bool isPathOnOwnComputer(const QString& text);

} // namespace tw
