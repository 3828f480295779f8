// Reads what a joint's name says about it, in the spellings of the common tools and engines.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace whipcord::detail {

enum class JointWord : std::uint8_t {
    left,
    right,
    pelvis,
    girdle, ///< A bone between the trunk and a limb.
    leg,
    thigh,
    knee,
    foot,
    toe,
    arm,
    elbow,
    hand,
    spine,
    neck,
    head,
    tail,
    twist,  ///< It may lie within a limb, but is never one of the limb's joints.
    extra,  ///< A control, a prop, clothing or a feature of the face.
    marker, ///< It only marks where its parent's bone ends.
    deform, ///< Rigify's mark on the bones that move the skin.
};

/// The spellings of each JointWord, in order, with a space on either side of each.
inline constexpr std::array<std::string_view, 20> joint_spellings{
    " l left lf lb lh fl bl hl ",
    " r right rt rf rb rh fr br hr ",
    " hip pelvis ",
    " clavicle collar collarbone scapula pelvis buttock anchor ",
    " leg upleg upperleg lowerleg thigh femur shin calf knee tibia foot ankle hoof paw hindleg foreleg ",
    " thigh upleg upperleg legupper femur humerus upperarm ",
    " knee shin calf lowerleg leglower lowleg tibia ",
    " foot ankle ",
    " toe toebase ball ",
    " arm upperarm uparm forearm lowerarm elbow hand wrist shoulder shldr clavicle collar ",
    " elbow forearm lowerarm armlower lowarm ",
    " hand wrist palm ",
    " spine chest torso abdomen waist back ",
    " neck ",
    " head skull ",
    " tail ",
    " twist roll assimpfbx share tweak ",
    " ik fk pole target ctrl control mch vb socket slot handslot weapon prop sword shield helmet sec hair skirt cape "
    "cloak coat cloth breast bust ear eye teeth wing antenna corrective ",
    " end nub leaf tip site ",
    " def ",
};

/// The words that one name holds.
class JointName {
public:
    JointName() = default;

    explicit JointName(std::string_view name) {
        const std::size_t prefix = name.find_last_of(":|"); // As in "mixamorig:Hips".
        const std::vector<std::string> tokens =
            split(prefix == std::string_view::npos ? name : name.substr(prefix + 1));
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            stem_ += tokens[i];
            read(tokens[i]);
            if (i > 0 && tokens[i].size() > 1 && tokens[i - 1].size() > 1) {
                words_ |= look_up(tokens[i - 1] + tokens[i]);
            }
        }
    }

    [[nodiscard]] bool has(JointWord word) const { return (words_ & bit(word)) != 0; }

    /// +1 for left, -1 for right, and 0 if the name says neither or both.
    [[nodiscard]] int side() const { return (has(JointWord::left) ? 1 : 0) - (has(JointWord::right) ? 1 : 0); }

    /// Whether the two differ only in numbers and punctuation, as the segments of one bone do.
    [[nodiscard]] bool same_stem(const JointName& other) const { return stem_ == other.stem_; }

    /// Makes the name say the left for +1, or the right for -1.
    void set_side(int side) {
        words_ &= ~(bit(JointWord::left) | bit(JointWord::right));
        words_ |= bit(side > 0 ? JointWord::left : JointWord::right);
    }

    /// Forgets which part of the body the name says. Its side stays, and so do the marks from `twist` on.
    void forget_part() { words_ &= bit(JointWord::left) | bit(JointWord::right) | ~(bit(JointWord::twist) - 1U); }

private:
    static std::uint32_t bit(JointWord word) { return 1U << static_cast<unsigned>(word); }

    /// Splits at anything but a letter, and where the case changes: "LHipJoint" gives "l", "hip" and "joint".
    static std::vector<std::string> split(std::string_view name) {
        const auto upper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
        const auto lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
        std::vector<std::string> tokens;
        for (std::size_t i = 0; i < name.size(); ++i) {
            if (!upper(i) && !lower(i)) {
                continue;
            }
            const bool continues = i > 0 && (lower(i) ? lower(i - 1) || upper(i - 1) : upper(i - 1) && !lower(i + 1));
            if (!continues) {
                tokens.emplace_back();
            }
            tokens.back().push_back(upper(i) ? static_cast<char>(name[i] - 'A' + 'a') : name[i]);
        }
        return tokens;
    }

    static std::uint32_t look_up(const std::string& token) {
        const bool plural = token.size() > 3 && token.back() == 's';
        const std::string whole = ' ' + token + ' ';
        const std::string singular = ' ' + token.substr(0, token.size() - (plural ? 1 : 0)) + ' ';
        std::uint32_t words = 0;
        for (std::size_t word = 0; word < joint_spellings.size(); ++word) {
            const std::string_view spellings = joint_spellings[word];
            if (spellings.find(whole) != std::string_view::npos || spellings.find(singular) != std::string_view::npos) {
                words |= 1U << word;
            }
        }
        return words;
    }

    /// Also reads a side that is run together with a word, as in "lthigh". "Rear" is not a right ear.
    void read(const std::string& token) {
        words_ |= look_up(token);
        for (const std::string_view side : {"left", "right", "l", "r"}) {
            if (token.size() > side.size() + 2 && token != "rear" && token.compare(0, side.size(), side) == 0) {
                const std::uint32_t rest = look_up(token.substr(side.size()));
                words_ |= rest != 0 ? rest | look_up(std::string(side)) : 0U;
            }
        }
    }

    std::string stem_;
    std::uint32_t words_ = 0;
};

} // namespace whipcord::detail
