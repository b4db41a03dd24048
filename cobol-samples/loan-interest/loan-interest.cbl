       IDENTIFICATION DIVISION.
       PROGRAM-ID. LOANINT.
      * INTEREST ACCRUED ON A LOAN BETWEEN TWO DATES.
      * STATUS 00 OK, 10 BAD DATE, 20 DATES REVERSED, 30 BAD BASIS,
      *        40 INTEREST TOO LARGE.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  WS-YEAR-DAYS            PIC S9(4) COMP.
       01  WS-FROM-DAY             PIC 99.
       01  WS-TO-DAY               PIC 99.
       01  WS-RATE                 PIC S9(3)V9(4) COMP-3.
       LINKAGE SECTION.
       01  LOAN-REQUEST.
           05  LR-PRINCIPAL        PIC S9(9)V99 COMP-3.
           05  LR-ANNUAL-RATE      PIC 9(2)V9(3) COMP-3.
           05  LR-FROM-DATE        PIC 9(8).
           05  FILLER REDEFINES LR-FROM-DATE.
               10  LR-FROM-YYYY    PIC 9(4).
               10  LR-FROM-MM      PIC 99.
               10  LR-FROM-DD      PIC 99.
           05  LR-TO-DATE          PIC 9(8).
           05  FILLER REDEFINES LR-TO-DATE.
               10  LR-TO-YYYY      PIC 9(4).
               10  LR-TO-MM        PIC 99.
               10  LR-TO-DD        PIC 99.
           05  LR-BASIS            PIC X.
               88  LR-ACTUAL-365   VALUE 'A'.
               88  LR-ACTUAL-360   VALUE 'M'.
               88  LR-30E-360      VALUE 'E'.
           05  LR-DAYS-IN-ARREARS  PIC S9(4) COMP.
       01  LOAN-RESULT.
           05  LO-STATUS           PIC XX.
           05  LO-DAYS             PIC S9(9) COMP.
           05  LO-INTEREST         PIC S9(9)V99 COMP-3.
       PROCEDURE DIVISION USING LOAN-REQUEST LOAN-RESULT.
       0000-MAIN.
           MOVE '00' TO LO-STATUS
           MOVE 0 TO LO-DAYS LO-INTEREST
           EVALUATE TRUE
               WHEN FUNCTION TEST-DATE-YYYYMMDD (LR-FROM-DATE) NOT = 0
                 OR FUNCTION TEST-DATE-YYYYMMDD (LR-TO-DATE) NOT = 0
                   MOVE '10' TO LO-STATUS
               WHEN LR-FROM-DATE > LR-TO-DATE
                   MOVE '20' TO LO-STATUS
               WHEN LR-ACTUAL-365
                   MOVE 365 TO WS-YEAR-DAYS
                   PERFORM 1000-ACTUAL-DAYS
               WHEN LR-ACTUAL-360
                   MOVE 360 TO WS-YEAR-DAYS
                   PERFORM 1000-ACTUAL-DAYS
               WHEN LR-30E-360
                   MOVE 360 TO WS-YEAR-DAYS
                   PERFORM 1100-THIRTY-DAY-MONTHS
               WHEN OTHER
                   MOVE '30' TO LO-STATUS
           END-EVALUATE
           IF LO-STATUS = '00'
               PERFORM 2000-ACCRUE
           END-IF
           GOBACK.
       1000-ACTUAL-DAYS.
           COMPUTE LO-DAYS = FUNCTION INTEGER-OF-DATE (LR-TO-DATE)
                           - FUNCTION INTEGER-OF-DATE (LR-FROM-DATE).
       1100-THIRTY-DAY-MONTHS.
           COMPUTE WS-FROM-DAY = FUNCTION MIN (LR-FROM-DD, 30)
           COMPUTE WS-TO-DAY = FUNCTION MIN (LR-TO-DD, 30)
           COMPUTE LO-DAYS = (LR-TO-YYYY - LR-FROM-YYYY) * 360
                           + (LR-TO-MM - LR-FROM-MM) * 30
                           + WS-TO-DAY - WS-FROM-DAY.
       2000-ACCRUE.
           MOVE LR-ANNUAL-RATE TO WS-RATE
      * DEFAULT INTEREST IS NOT PAID ON A CREDIT BALANCE.
           IF LR-DAYS-IN-ARREARS > 90 AND LR-PRINCIPAL > 0
               ADD 2.5 TO WS-RATE
           END-IF
           COMPUTE LO-INTEREST ROUNDED =
               LR-PRINCIPAL * WS-RATE * LO-DAYS / (WS-YEAR-DAYS * 100)
               ON SIZE ERROR
                   MOVE '40' TO LO-STATUS
           END-COMPUTE.
