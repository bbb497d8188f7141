"""What the system's OpenSSL lacks is skipped, and only a want of memory is out_of_memory."""

import os
import subprocess

import pytest

from runner.compiler import compiler_command
from tests.support.commands import measure, only

# The library itself refuses P-192, as it refuses any curve that it was built without.
FAULTY = """
#include <dlfcn.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/obj_mac.h>

EC_GROUP* EC_GROUP_new_by_curve_name(int nid) {
  if (nid == NID_secp224r1 || nid == NID_secp384r1) {
    ERR_raise(ERR_LIB_EC, nid == NID_secp224r1 ? ERR_R_MALLOC_FAILURE : ERR_R_INTERNAL_ERROR);
    return nullptr;
  }
  void* real = dlsym(dlopen("libcrypto.so.3", RTLD_NOW), __func__);
  return ((EC_GROUP* (*)(int))real)(nid == NID_X9_62_prime192v1 ? NID_sha1 : nid);
}
"""
# OpenSSL 3 offers Blowfish only with its legacy provider, so it refuses this cipher too.
WITHOUT_CIPHER = """
#include <openssl/evp.h>
const EVP_CIPHER* %s() { return EVP_bf_cbc(); }
"""


def preloading(source, folder):
    library = folder / "faulty.so"
    command = [*compiler_command(), "-shared", "-fPIC", "-xc++", "-", "-lcrypto", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)
    return os.environ | {"LD_PRELOAD": str(library)}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    return preloading(FAULTY, tmp_path_factory.mktemp("openssl"))


def test_a_missing_curve_is_skipped_and_the_others_are_measured(tmp_path, faulty):
    rows = measure("scheme=elgamal", "n=9", "curve=[p192,p256]", cwd=tmp_path, env=faulty)
    row = only(rows, curve="p192")
    assert (row["status"], row["value"]) == ("skipped", None)
    assert row["reason"] == "this system's OpenSSL lacks the curve p192"
    assert {row["status"] for row in rows if row["curve"] == "p256"} == {"ok"}
    again = measure("scheme=elgamal", "n=9", "curve=p192", "resume=true", cwd=tmp_path)
    assert {row["status"] for row in again} == {"ok"}


def test_other_failures_of_openssl_keep_their_own_cause(tmp_path, faulty):
    rows = measure("scheme=elgamal", "n=9", "curve=[p224,p384]", cwd=tmp_path, env=faulty, status=1)
    assert only(rows, curve="p224")["status"] == "out_of_memory"
    assert only(rows, curve="p384")["status"] == "crashed"
    assert "an OpenSSL call failed: internal error" in only(rows, curve="p384")["reason"]


@pytest.mark.parametrize("cipher", ["ChaCha20", "ChaCha20-Poly1305"])
def test_a_missing_algorithm_is_skipped_by_its_name(tmp_path, cipher):
    lacking = preloading(WITHOUT_CIPHER % f"EVP_{cipher.lower().replace('-', '_')}", tmp_path)
    (row,) = measure("scheme=elgamal", "n=9", cwd=tmp_path, env=lacking)
    assert (row["status"], row["reason"]) == ("skipped", f"this system's OpenSSL lacks {cipher}")
