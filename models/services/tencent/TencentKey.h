#pragma once

#include <QProcessEnvironment>

namespace tw {

/// A Tencent Cloud key, from where tccli takes it, or else where Tencent's SDK does. Finding it reads only local files.
struct TencentKey {
    QString id;
    QString secret;
    QString token;
    QString description; ///< Where it came from, or what to do if there is none.

    static TencentKey find(const QProcessEnvironment& environment);
};

/// tccli's default region; empty if it has none.
QString tencentRegion(const QProcessEnvironment& environment);

} // namespace tw
