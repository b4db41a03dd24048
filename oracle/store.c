/* What happens to a value as it is stored in a field, and the mutants that store it differently. */

static mpz_t kept, dropped, unit;

static void prepare_arithmetic(void) {
  mpz_init2(kept, 512), mpz_init2(dropped, 512), mpz_init2(unit, 512);
  mpz_init2(spare.value, 512);
}

static inline int storing(unsigned site) { return tracing() || variant_at(site) >= 0; }

/* Splits a value's magnitude at a decimal place. Gives 0 if nothing is dropped, else 1, 2 or 3 for below, at or above half. */
static int split_at(const cob_decimal *value, int scale) {
  mpz_abs(kept, value->value);
  if (value->scale == scale) return 0;
  mpz_ui_pow_ui(unit, 10, abs(value->scale - scale));
  if (value->scale < scale) return mpz_mul(kept, kept, unit), 0;
  mpz_tdiv_qr(kept, dropped, kept, unit);
  if (mpz_sgn(dropped) == 0) return 0;
  mpz_mul_2exp(dropped, dropped, 1);
  int half = mpz_cmp(dropped, unit);
  return half < 0 ? 1 : half == 0 ? 2 : 3;
}

static uint32_t events_of(const cob_decimal *value, const cob_field *target, int options, unsigned site) {
  int fraction = split_at(value, target->attr->scale), negative = mpz_sgn(value->value) < 0;
  int rounds = options & COB_STORE_ROUND, odd = mpz_odd_p(kept);
  if (rounds && fraction >= 2) mpz_add_ui(kept, kept, 1);
  double magnitude = mpz_get_d(kept), limit = shifted(1, target->attr->digits);
  observation *seen = observe(site);
  if (seen) *seen = (observation){mpz_get_d(value->value) * powl(10, target->attr->scale - value->scale), limit, 1};

#define IF(condition, event) ((condition) ? 1u << (event) : 0)
  return 1u << EVENT_REACHED | IF(rounds, EVENT_ROUNDED) | IF(fraction, EVENT_FRACTION) |
         IF(fraction >= 2, EVENT_LARGE_FRACTION) | IF(fraction == 1, EVENT_SMALL_FRACTION) |
         IF(fraction == 2, odd ? EVENT_HALF_ON_ODD : EVENT_HALF_ON_EVEN) |
         IF(negative && (rounds ? fraction == 2 : fraction), EVENT_NEGATIVE_FRACTION) |
         IF(negative && magnitude > 0, EVENT_NEGATIVE) | IF(magnitude == 0, EVENT_ZERO) |
         IF(negative && COB_FIELD_HAVE_SIGN(target) && fmod(magnitude, limit) == 0, EVENT_NEGATIVE_ZERO) |
         IF(magnitude >= limit, EVENT_OVERFLOW) | IF(magnitude == limit, EVENT_JUST_OVERFLOWS) |
         IF(magnitude < limit && magnitude * 10 >= limit, EVENT_FULL_WIDTH) | IF(magnitude >= 0x1p53, EVENT_PAST_DOUBLE) |
         IF(magnitude > 0 && magnitude < shifted(1, target->attr->scale), EVENT_BELOW_ONE);
#undef IF
}

static int store_mutated(int variant, uint32_t events, const cob_decimal *value, cob_field *target, int options) {
#define HAS(event) (events & 1u << (event))
  int rounds = options & COB_STORE_ROUND, plain = options & (COB_STORE_KEEP_ON_OVERFLOW | COB_STORE_TRUNC_ON_OVERFLOW);
  mpz_set(spare.value, value->value);
  spare.scale = value->scale;
  if (variant == MUTANT_ROUNDING && HAS(EVENT_LARGE_FRACTION)) options = rounds ? plain : plain | COB_STORE_ROUND;
  else if (variant == MUTANT_ROUNDS_UP && HAS(EVENT_SMALL_FRACTION)) options = plain | COB_STORE_ROUND | COB_STORE_AWAY_FROM_ZERO;
  else if (variant == MUTANT_HALF_EVEN && HAS(EVENT_HALF_ON_EVEN)) options = plain;
  else if (variant == MUTANT_HALF_DOWN && HAS(EVENT_HALF_ON_ODD)) options = plain;
  else if (variant == MUTANT_NEGATIVE_ROUNDING && HAS(EVENT_NEGATIVE_FRACTION)) {
    options = rounds ? plain : plain | COB_STORE_ROUND | COB_STORE_AWAY_FROM_ZERO;
  } else if (variant == MUTANT_SIGN && HAS(EVENT_NEGATIVE)) {
    if (COB_FIELD_HAVE_SIGN(target)) mpz_abs(spare.value, spare.value);
    else mpz_set_ui(spare.value, 0);
  } else if (variant == MUTANT_NEGATIVE_ZERO && HAS(EVENT_NEGATIVE_ZERO)) mpz_set_ui(spare.value, 0);
  else if (variant == MUTANT_NARROWER && HAS(EVENT_FULL_WIDTH)) {
    split_at(value, target->attr->scale);
    mpz_ui_pow_ui(unit, 10, target->attr->digits - 1);
    mpz_tdiv_r(spare.value, kept, unit);
    if (mpz_sgn(value->value) < 0) mpz_neg(spare.value, spare.value);
    spare.scale = target->attr->scale;
  } else if (variant == MUTANT_OVERFLOW && HAS(EVENT_OVERFLOW)) {
    mpz_ui_pow_ui(spare.value, 10, target->attr->digits);
    mpz_sub_ui(spare.value, spare.value, 1);
    if (mpz_sgn(value->value) < 0) mpz_neg(spare.value, spare.value);
    spare.scale = target->attr->scale;
  } else return 0;
#undef HAS
  cob_decimal_get_field(&spare, target, options);
  return 1;
}

/* Notes a store that is about to be made. Gives 1 if a mutant has made it instead. */
static int inspect_store(unsigned site, const cob_decimal *value, cob_field *target, int options) {
  if (!is_finite(value) || target->attr->flags & COB_FLAG_IS_FP || target->attr->digits == 0) return 0;
  uint32_t events = events_of(value, target, options, site);
  if (tracing()) *entry_of(&trace->sites, site) |= events;
  return variant_at(site) >= 0 && store_mutated(variant_at(site), events, value, target, options);
}

void parity_store(unsigned site, cob_decimal *value, cob_field *target, int options) {
  if (!storing(site) || !inspect_store(site, value, target, options)) cob_decimal_get_field(value, target, options);
}
