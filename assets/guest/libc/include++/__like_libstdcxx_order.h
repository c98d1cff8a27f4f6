// Musser's introsort with libstdc++'s choices, so that equal elements end in the order that they have on a cluster.
#pragma once
#include <__algorithm/iterator_operations.h>
#include <__algorithm/partial_sort.h>

namespace __like_libstdcxx {

#ifdef __COUNTS_OPERATIONS
const bool __counts_operations = true;
#else
const bool __counts_operations = false;
#endif

// The halvings that are tried before a heap takes over.
inline _LIBCPP_CONSTEXPR int __depth_for(long __count) { return 2 * (63 - __builtin_clzl(__count | 1)); }

template <class _Ops, class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX14 void __insertion_sort(_Iterator __first, _Iterator __last, _Less &__less) {
    for (_Iterator __next = __first; __next != __last; ++__next) {
        typename std::iterator_traits<_Iterator>::value_type __value(_Ops::__iter_move(__next));
        _Iterator __hole = __next;
        for (; __hole != __first && __less(__value, *(__hole - 1)); --__hole) *__hole = _Ops::__iter_move(__hole - 1);
        *__hole = std::move(__value);
    }
}

// Hoare's partition, around the median of the second, the middle and the last element, which goes to the front.
template <class _Ops, class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX14 _Iterator __split(_Iterator __first, _Iterator __last, _Less &__less) {
    _Iterator __low = __first + 1, __middle = __first + (__last - __first) / 2, __end = __last - 1;
    _Iterator __small = __middle, __large = __low;
    if (__less(*__low, *__middle)) __small = __low, __large = __middle;
    _Ops::iter_swap(__first, _Iterator(__less(*__large, *__end) ? __large : __less(*__small, *__end) ? __end : __small));
    for (_Iterator __high = __last;; ++__low) {
        while (__less(*__low, *__first)) ++__low;
        do --__high;
        while (__less(*__first, *__high));
        if (__low >= __high) return __low;
        _Ops::iter_swap(__low, __high);
    }
}

template <class _Policy, class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX14 void __sort(_Iterator __first, _Iterator __last, _Less &__less, int __depth) {
    typedef std::_IterOps<_Policy> _Ops;
    if (__last - __first <= 16) return __like_libstdcxx::__insertion_sort<_Ops>(__first, __last, __less);
    if (!__depth) return (void)std::__partial_sort<_Policy>(__first, __last, __last, __less);
    _Iterator __cut = __like_libstdcxx::__split<_Ops>(__first, __last, __less);
    __like_libstdcxx::__sort<_Policy>(__cut, __last, __less, __depth - 1);
    __like_libstdcxx::__sort<_Policy>(__first, __cut, __less, __depth - 1);
}

template <class _Policy, class _Iterator, class _Less>
_LIBCPP_CONSTEXPR_SINCE_CXX14 void __select(_Iterator __first, _Iterator __nth, _Iterator __last, _Less &__less, int __depth) {
    typedef std::_IterOps<_Policy> _Ops;
    for (; __last - __first > 3; __depth--) {
        if (!__depth) return (void)std::__partial_sort<_Policy>(__first, __nth + 1, __last, __less);
        _Iterator __cut = __like_libstdcxx::__split<_Ops>(__first, __last, __less);
        (__cut <= __nth ? __first : __last) = __cut;
    }
    __like_libstdcxx::__insertion_sort<_Ops>(__first, __last, __less);
}

}
