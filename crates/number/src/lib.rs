//! The ZX Spectrum's five-byte numbers, exact to the bit.
