#pragma once

#include <QString>

namespace tw {

struct ShellWord {
    QString text;
    int line = 0;
};

} // namespace tw
