// Says what is wrong with a hurtbox.
#pragma once

#include "../../hurtbox.hpp"

namespace whipcord {

WHIPCORD_INLINE Error Hurtbox::fault(std::size_t index) const {
    FieldPath name("hurtboxes[");
    name.append_number(static_cast<double>(index)).append("]");
    const Error error =
        detail::validate_fields(Space{}, detail::BladeNamed<detail::HurtboxParts>{name.c_str(), parts_});
    return error ? error : Error(ErrorCode::not_found, name.append(".collider").c_str(), "needs a body or an owner");
}

} // namespace whipcord
