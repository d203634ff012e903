//! The ZX Spectrum's 16K ROM image, as data.
