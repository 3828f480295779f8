// A Dear ImGui editor for any settings, built from their field visitor: it names no setting itself.
#pragma once

#include "playground/settings_code.hpp"

#include <whipcord/core/rotation.hpp>

#include <imgui.h>

#include <string>
#include <type_traits>

namespace playground {

class SettingsEditor {
public:
    /// Returns whether the user changed the value.
    template <class Value> bool operator()(const whipcord::Field& field, Value& value) {
        if (!enter_group(field)) {
            return false;
        }
        const std::string path = whipcord::path_of(field).c_str();
        const bool dotted = !group_.empty() && path[group_.size()] == '.';
        const std::string label = path.substr(dotted ? group_.size() + 1 : 0) + "##" + path;
        ImGui::BeginDisabled(group_ == "space"); // The course is in metres with Y up.
        const bool changed = widget(label.c_str(), field, value);
        ImGui::EndDisabled();
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
            ImGui::SetTooltip("%s\nCtrl-click a number to type it", path.c_str());
        }
        return changed;
    }

private:
    /// Each struct or list in the settings folds under a header. False for a field that is folded away.
    bool enter_group(const whipcord::Field& field) {
        const std::string group(field.parent != nullptr ? root_name(field) : "");
        if (group != group_) {
            group_ = group;
            unfolded_ = group.empty() || ImGui::CollapsingHeader(group.c_str());
        }
        return unfolded_;
    }

    static bool bounded(const whipcord::Range& range) {
        return range.low > -whipcord::max_magnitude && range.high < whipcord::max_magnitude;
    }

    static bool widget(const char* label, const whipcord::Field&, bool& value) {
        return ImGui::Checkbox(label, &value);
    }

    static bool widget(const char* label, const whipcord::Field& field, float& value) {
        const std::string format = std::string(value < 1.0f ? "%.4f " : "%.2f ") + field.unit.symbol;
        const whipcord::Range& range = field.range;
        if (!bounded(range)) {
            return ImGui::DragFloat(label, &value, 0.01f, 0.0f, 0.0f, format.c_str());
        }
        const bool wide = range.high - range.low > 4.0f;
        return ImGui::SliderFloat(label, &value, range.low, range.high, format.c_str(),
                                  wide ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    }

    static bool widget(const char* label, const whipcord::Field&, glm::vec3& value) {
        return ImGui::DragFloat3(label, &value.x, 0.01f, 0.0f, 0.0f, "%.2f");
    }

    static bool widget(const char* label, const whipcord::Field& field, glm::quat& value) {
        glm::vec3 turn = whipcord::rotation_vector(value);
        const bool changed = widget(label, field, turn) && whipcord::is_usable(turn);
        value = changed ? whipcord::rotation_from_vector(turn) : value;
        return changed;
    }

    static bool widget(const char* label, const whipcord::Field&, Choice& value) {
        return ImGui::Combo(label, &value.index, value.names.data(), static_cast<int>(value.names.size()));
    }

    template <class Value> static bool widget(const char* label, const whipcord::Field& field, Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            Choice choice = choice_of(value);
            const bool changed = widget(label, field, choice);
            value = static_cast<Value>(choice.index);
            return changed;
        } else if (bounded(field.range)) {
            int number = static_cast<int>(value);
            const bool changed =
                ImGui::SliderInt(label, &number, static_cast<int>(field.range.low), static_cast<int>(field.range.high),
                                 "%d", ImGuiSliderFlags_AlwaysClamp);
            value = static_cast<Value>(number);
            return changed;
        } else { // A mask, a tag or a seed.
            auto bits = static_cast<ImU64>(value);
            const bool changed = ImGui::InputScalar(label, ImGuiDataType_U64, &bits, nullptr, nullptr, "%llX",
                                                    ImGuiInputTextFlags_CharsHexadecimal);
            value = static_cast<Value>(bits);
            return changed;
        }
    }

    std::string group_;
    bool unfolded_ = true;
};

} // namespace playground
