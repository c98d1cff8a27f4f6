//! A signed operation of a C program, as the toolchain tells the runtime of it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arithmetic {
    pub operator: Operator,
    /// Of 64 bits, and not of 32.
    pub is_wide: bool,
    /// It stirs bits, as the steps of a hash or of a random generator do, and is meant to wrap.
    pub mixes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
}

impl Arithmetic {
    pub const OPERATORS: [Operator; 3] = [Operator::Add, Operator::Subtract, Operator::Multiply];

    /// What a function of `assets/guest/sanitizer/numbers.c` does.
    pub fn of_function(name: &[u8]) -> Option<Arithmetic> {
        let (verb, bits) = name.strip_prefix(b"__mpilab_")?.split_at_checked(3)?;
        let operator = Self::OPERATORS[[b"add", b"sub", b"mul"].iter().position(|it| *it == verb)?];
        [b"32", b"64"].iter().position(|it| *it == bits).map(|nth| Arithmetic {
            operator,
            is_wide: nth == 1,
            mixes: false,
        })
    }

    pub fn packed(self) -> i32 {
        self.operator as i32 | i32::from(self.is_wide) << 2 | i32::from(self.mixes) << 3
    }

    pub fn unpacked(bits: i32) -> Option<Arithmetic> {
        let operator = *Self::OPERATORS.get(bits as usize & 3)?;
        Some(Arithmetic { operator, is_wide: bits & 4 != 0, mixes: bits & 8 != 0 })
    }

    /// The result without any bound.
    pub fn exact(self, left: i64, right: i64) -> i128 {
        let (left, right) = (i128::from(left), i128::from(right));
        match self.operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
        }
    }

    /// The least and the greatest value of its type.
    pub fn bounds(self) -> (i128, i128) {
        if self.is_wide { (i64::MIN.into(), i64::MAX.into()) } else { (i32::MIN.into(), i32::MAX.into()) }
    }
}
