"""The few functions that differ in WebAssembly, as LLVM code that is pasted into every kernel.

LLVM miscompiles a cast between a vector of 64 booleans and a number there, with no error.
"""

import re

from guesstree.kernels.simd import LANES

PAUSE_BITS = 25  # a pause for each 2 ** 25 cycles of work

NATIVE = """
define i64 @pack_lanes(<64 x i1> %lanes) alwaysinline {
  %bits = bitcast <64 x i1> %lanes to i64
  ret i64 %bits
}
define <64 x i1> @unpack_lanes(i64 %bits) alwaysinline {
  %lanes = bitcast i64 %bits to <64 x i1>
  ret <64 x i1> %lanes
}
define void @pause(i64 %work) alwaysinline {
  ret void
}
"""


def _vector(kind: str, numbers: list[int]) -> str:
    return f"<{len(numbers)} x {kind}> <{', '.join(f'{kind} {number}' for number in numbers)}>"


def _quarter(first: int) -> str:
    """Add the bits of 16 lanes to those of the lanes before them."""
    lanes = _vector("i32", [*range(first, first + 16)])
    return f"""
  %bytes{first} = shufflevector <64 x i8> %bytes, <64 x i8> poison, {lanes}
  %mask{first} = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %bytes{first})
  %wide{first} = zext i32 %mask{first} to i64
  %placed{first} = shl i64 %wide{first}, {first}
  %bits{first + 16} = or i64 %placed{first}, {f"%bits{first}" if first else 0}"""


_BYTE_OF_LANE = _vector("i32", [lane // 8 for lane in range(LANES)])
_BIT_OF_LANE = _vector("i8", [1 << lane % 8 for lane in range(LANES)])

WASM = f"""
declare i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)
define i64 @pack_lanes(<64 x i1> %lanes) alwaysinline {{
  %bytes = sext <64 x i1> %lanes to <64 x i8>
  {"".join(map(_quarter, range(0, LANES, 16)))}
  ret i64 %bits64
}}
define <64 x i1> @unpack_lanes(i64 %bits) alwaysinline {{
  %bytes = bitcast i64 %bits to <8 x i8>
  %spread = shufflevector <8 x i8> %bytes, <8 x i8> poison, {_BYTE_OF_LANE}
  %own = and {_BIT_OF_LANE}, %spread
  %lanes = icmp ne <64 x i8> %own, zeroinitializer
  ret <64 x i1> %lanes
}}

@on_pause = weak global ptr null
@last_pause = internal global i64 0
define void @pause(i64 %work) alwaysinline {{
  %now = lshr i64 %work, {PAUSE_BITS}
  %last = load i64, ptr @last_pause
  %due = icmp ne i64 %now, %last
  br i1 %due, label %call, label %done
call:
  store i64 %now, ptr @last_pause
  %callback = load ptr, ptr @on_pause
  call void %callback() cold
  br label %done
done:
  ret void
}}
"""

_WIDE_CAST = re.compile(r"bitcast (.* to )?<(32|64) x i1>|reduce\S*v(32|64)i1\b")


def check_wasm(code: str) -> None:
    """The optimiser may make such a cast by itself."""
    if found := _WIDE_CAST.search(code):
        raise AssertionError(f"LLVM would miscompile `{found[0]}` for WebAssembly")
