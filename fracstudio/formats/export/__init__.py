"""Writers: what other programs open. Every file is written whole or not at all."""
